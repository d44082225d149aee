import pytest

from chronoseek import Archive, Scope
from chronoseek.core.errors import NotFoundError, UsageError
from chronoseek.retrieval.forecasters.grouping import NameUse
from chronoseek.retrieval.forecasters.identities import identities

ACTS = (
    "pier will open|mill will shut|dock will grow|road will flood|tram will stop|mine will hire|farm will fail".split(
        "|"
    )
)


def said(*speakers):
    """An article for each speaker, who may come with a year."""
    pairs = (own if isinstance(own, tuple) else (own, 1987) for own in speakers)
    return [
        {"published": f"{year}-03-02", "text": f"The town {act} in 2030, {who} said."}
        for (who, year), act in zip(pairs, ACTS, strict=False)
    ]


def counts(archive, scope=Scope()):  # noqa: B008
    return {row.speaker: row.predictions for row in archive.forecasters(None, scope)}


@pytest.mark.parametrize(
    "names",
    [
        ("Mayor Ada Penrose", "Mrs Ada Penrose", "Mayor Penrose"),
        ("Mayor Tom Vane", "Senator Tom Vane", "Senator Thomas J. Vane"),
        ("the Kessland Port Authority", "the KPA", "the Kessland Port Authority"),
        ("Acme Corp", "Acme Corp", "Acme Inc"),
        ("the Fisheries Department", "the Fisheries Department", "the Department of Fisheries"),
    ],
)
def test_spellings_are_one_forecaster(archive_of, names):
    archive = archive_of(*said(*names))
    [row] = archive.forecasters()
    assert row.predictions == 3
    assert [len(archive.predictions(speaker=name)) for name in (row.id, *row.names)] == [3] * (len(row.names) + 1)


def test_namesakes_stay_apart_and_an_unclear_surname_joins_neither(archive_of):
    archive = archive_of(
        *said("Mayor Ada Reed", "Senator Tom Reed", "Mr Reed", "Senator Ann W. Vane", "Mayor Ann H. Vane")
    )
    assert counts(archive) == dict.fromkeys(("Ada Reed", "Tom Reed", "Ann W. Vane", "Ann H. Vane"), 1)
    found = archive.predictions(speaker="Reed")
    assert (len(found), found.remarks) == (3, ['"Reed" can be "Ada Reed" or "Tom Reed". Give a full name to choose.'])


def test_a_surname_joins_the_one_who_fits_the_time(archive_of):
    archive = archive_of(*said(("Mayor Ada Reed", 1980), ("Senator Tom Reed", 1995), ("Senator Reed", 1996)))
    assert counts(archive) == {"Tom Reed": 2, "Ada Reed": 1}


def test_as_of_gives_what_a_cut_archive_gives(archive_of, jsonl, tmp_path):
    articles = said(("Mayor Ada Reed", 1987), ("Mayor Reed", 1987), ("Senator Tom Reed", 1988))
    whole, cut = archive_of(*articles), Archive(tmp_path / "cut")
    cut.ingest(jsonl(*articles[:2]))
    assert counts(whole) == {"Ada Reed": 1, "Tom Reed": 1}
    assert whole.forecasters(None, Scope.of("1987")).rows == cut.forecasters().rows
    assert counts(cut) == {"Ada Reed": 2}
    assert "No forecaster" in whole.predictions(None, Scope.of("1987"), speaker="Tom Reed").remarks[0]


def test_the_unnamed_are_found_as_written_but_are_no_forecasters(archive_of):
    archive = archive_of(*said("analysts", "a senior official"))
    assert (counts(archive), len(archive.predictions(speaker="Analysts"))) == ({}, 1)
    assert [card.name for card in archive.outcomes().scorecards("speaker")] == [None]


def test_a_body_has_the_predictions_of_its_spokesperson(archive_of):
    archive = archive_of(*said("Acme Corp spokeswoman Ada Penrose", "Acme Corp"))
    assert [(row.speaker, row.predictions, row.speaks_for) for row in archive.forecasters()] == [
        ("Acme Corp", 2, None),
        ("Ada Penrose", 1, "Acme Corp"),
    ]


def test_a_near_miss_gets_a_suggestion(archive_of):
    found = archive_of(*said("Mayor Ada Penrose")).predictions(speaker="Ada Penrse")
    assert (len(found), found.remarks) == (0, ['No forecaster is called "Ada Penrse". Try "Ada Penrose".'])


def test_japanese_surnames_join_their_full_name(archive_of):
    pytest.importorskip("sudachipy")
    archive = archive_of(
        "山田太郎社長が会見した。山田社長は、来年に新工場を建設する予定だと述べた。",
        "山田社長は、2030年に新駅を開業する予定だと語った。",
        "北浜電鉄は3日、決算を発表した。同社は、来年4月に運賃を改定する予定だと説明した。",
    )
    assert [(row.speaker, row.type, row.predictions) for row in archive.forecasters()] == [
        ("山田太郎", "person", 2),
        ("北浜電鉄", "organization", 1),
    ]


def test_corrections_survive_reannotate_and_can_be_withdrawn(archive_of):
    archive = archive_of(
        *said("Mayor Ada Reed", "Mayor Ada Vane", "Mayor Tom Hale", "Mayor Thomas Hale", "Mayor Tom Hale")
    )
    before = counts(archive)
    archive.merge_forecasters("Ada Reed", "Ada Vane")
    archive.rename_forecaster("Ada Reed", "Ada Reed-Vane")
    archive.split_forecaster("Thomas Hale")
    archive.split_forecaster("Tom Hale (farmer)", archive.predictions("tram")[0].id)
    archive.reannotate(everything=True)
    assert counts(archive) == {"Ada Reed-Vane": 2, "Thomas Hale": 1, "Tom Hale": 1, "Tom Hale (farmer)": 1}
    assert len(archive.predictions(speaker="Ada Reed")) == 2
    assert archive.predictions("tram")[0].speaker == "Tom Hale (farmer)"
    for name in ("Ada Vane", "Thomas Hale", "Tom Hale (farmer)"):
        archive.restore_forecaster(name)
    assert (counts(archive), archive.notes()) == (before, [])


def test_a_name_can_be_changed_back_and_an_unclear_surname_can_be_merged(archive_of):
    archive = archive_of(*said("Mayor Ada Reed", "Senator Tom Reed", "Mr Reed"))
    archive.rename_forecaster("Ada Reed", "Ada Vane")
    archive.rename_forecaster("Ada Vane", "Ada Reed")
    archive.merge_forecasters("Reed", "Tom Reed")
    assert counts(archive) == {"Tom Reed": 2, "Ada Reed": 1}


def test_corrections_that_make_no_sense_are_refused(archive_of):
    archive = archive_of(*said("Mayor Ada Reed", "Senator Tom Reed"))
    for wrong in (("Ada Reed", "Tom Reed"), ("Ada Reed", " "), ("Nobody", "Somebody"), ("Reed", "Somebody")):
        with pytest.raises(UsageError):
            archive.rename_forecaster(*wrong)
    with pytest.raises(UsageError, match="one already"):
        archive.merge_forecasters("ada reed", "Ada Reed")
    with pytest.raises(NotFoundError):
        archive.restore_forecaster("Ada Reed")
    assert archive.notes() == []


def test_a_surname_in_a_file_of_claims_joins_its_full_name(archive_of, tmp_path):
    claims = tmp_path / "claims.csv"
    claims.write_text("published,text,speaker\n1987,The pier will open.,Ada Reed\n1987,A mill will shut.,Reed\n")
    cards = archive_of("It rained.").outcomes(claims=claims, method="cosine").scorecards("speaker")
    assert [(card.name, card.predictions) for card in cards] == [("Ada Reed", 2)]


def shown(*uses):
    """The forecaster of each use, which is a name, a type, a short name and a count."""
    counted = {NameUse(name, kind, short, 1987): count for name, kind, short, count in uses}
    found = identities(counted, {})
    return [found[use].name if use in found else None for use in counted]


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        *((name, "organization") for name in ("Corp", "Department", "MORE", "CHICAGO")),
        *((name, "person") for name in ("Iranians", "Chinese", "Vane's", "Reed and Vane")),
    ],
)
def test_a_scrap_is_no_forecaster(name, kind):
    assert shown((name, kind, None, 5)) == [None]


@pytest.mark.parametrize(
    ("usual", "kind", "other", "short"),
    [
        ("Ada Vane", "person", "Like Vane", None),
        ("Ada Vane", "person", "Sergeant Vane", None),
        ("KBC", "organization", "Watch KBC", "KBC"),
        ("Fisheries Department", "organization", "DoF", None),
        ("Department of Coastal Affairs", "organization", "Coastal Affairs", None),
    ],
)
def test_a_stray_word_or_a_short_form_makes_no_second_forecaster(usual, kind, other, short):
    assert shown((usual, kind, None, 9), (other, kind, short, 1)) == [usual, usual]


def test_an_acronym_is_not_named_after_a_rare_branch():
    assert shown(("KPA", "organization", None, 9), ("KPA North Office", "organization", "KPA", 1))[0] == "KPA"


def test_a_surname_once_taken_for_a_body_is_no_body():
    people = [(name, "person", None, 9) for name in ("Ada Vane", "Tom Vane", "Vane")]
    assert shown(*people, ("Vane", "organization", None, 1)) == ["Ada Vane", "Tom Vane", None, None]


def test_a_rare_formal_name_does_not_keep_the_usual_ones_apart():
    counted = {"Ada Vane": 9, "Ada Reed Vane": 3, "Ada May Reed Vane": 1}
    assert shown(*((name, "person", None, n) for name, n in counted.items()))[:2] == ["Ada Vane", "Ada Vane"]
