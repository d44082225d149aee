import json

import pytest

from chronoseek import ChronoseekError, Scope

DATED = "The bridge will open in 1990."
UNDATED = "The council will repaint the bridge."
EXPECTED = "The bridge is expected to close in 1995."
NOT_AHEAD = "The mayor showed strong will at the bridge."
PAST = "The bridge was built in 1950."
FERRY = "The ferry will be sold."


@pytest.fixture
def archive(archive_of):
    return archive_of(DATED, UNDATED, EXPECTED, NOT_AHEAD, PAST, FERRY)


@pytest.fixture
def ids(archive):
    return {row.sentence: row.id for row in archive.experiment("sample", ["bridge", "ferry"])}


def test_the_undated_share_is_averaged_over_topics_that_have_predictions(archive):
    rows = archive.experiment("undated", ["bridge", "ferry", "zeppelin"])
    assert [tuple(vars(row).values()) for row in rows] == [
        ("bridge", 3, 2, 1, 0.3333),
        ("ferry", 1, 0, 1, 1),
        ("zeppelin", 0, 0, 0, None),
        (None, 4, 2, 2, pytest.approx(2 / 3, abs=1e-3)),
    ]


def test_unjudged_sentences_count_as_wrong_and_are_reported(archive, ids, sheet):
    labels = sheet("id prediction", (ids[DATED], 1), (ids[EXPECTED], 1), (ids[NOT_AHEAD], 0), (ids[UNDATED], ""))
    results = archive.experiment("precision", "bridge", labels=labels, methods=["keywords", "dated"])
    assert [tuple(vars(row).values()) for row in results if row.topic] == [
        ("keywords", "bridge", 3, 1, 1, 0.3333, 1, 1),
        ("dated", "bridge", 2, 0, 2, 1, 0.5, 1),
    ]
    assert results.remarks == ["1 of keywords's 3 sentences are unjudged, and count as wrong."]


def test_a_topic_without_results_has_precision_zero(archive, ids, sheet):
    labels = sheet("id prediction", (ids[FERRY], 1))
    rows = archive.experiment("precision", ["ferry", "zeppelin"], labels=labels, methods="keywords")
    assert [row.precision for row in rows] == [1, 0, 0.5]


def test_overlap_is_a_share_of_the_longer_list(archive):
    [row] = archive.experiment("overlap", "bridge", methods=["keywords", "dated"])
    assert (row.shared, row.overlap) == (1, 0.3333)


def test_a_sample_repeats_and_has_the_ids_of_predictions(archive, ids):
    drawn = archive.experiment("sample", "bridge", top=2)
    assert (len(drawn), drawn) == (2, archive.experiment("sample", "bridge", top=2))
    assert all(ids[row.sentence] == row.id for row in archive.predictions("bridge"))


def test_recall_reaches_sentences_that_a_method_would_not_list(archive, ids, sheet):
    labels = sheet("id prediction", (ids[DATED], 1), (ids[EXPECTED], 1), (ids[PAST], 1), (ids[NOT_AHEAD], 0))
    results = archive.experiment("recall", "bridge", labels=labels)
    found = {(row.method, row.depth): row.found for row in results}
    assert [found["dated", depth] for depth in (0, 0.15, 0.2, 0.4)] == [0, 0, 1, 2]
    assert {row.recall for row in results if row.depth == 1} == {1}
    assert results.remarks == ["bridge: 4 of 5 sentences judged, 3 as predictions."]


def test_sentences_like_the_past_rank_below_those_without_a_score(archive_of, sheet):
    built = [f"The bridge was built in {year}." for year in range(1950, 1954)]
    opens = [f"The bridge will open in {year}." for year in range(1990, 1994)]
    archive = archive_of(*built, *opens, "A red bridge.", "A long bridge.")
    neutral = [(row.id, 1) for row in archive.experiment("sample", "bridge") if row.sentence.startswith("A ")]
    rows = archive.experiment("recall", "bridge", labels=sheet("id prediction", *neutral), methods="tdrt")
    assert [row.found for row in rows if row.depth in (0.4, 0.5, 0.6)] == [0, 1, 2]


def test_a_sentence_counts_only_for_the_topic_it_was_drawn_for(archive, ids, sheet):
    labels = sheet("topic id prediction", ("council", ids[UNDATED], 1), ("bridge", ids[DATED], 1))
    assert archive.experiment("recall", "bridge", labels=labels)[0].predictions == 1


def test_links_are_measured_on_claims_that_came_true(archive_of, tmp_path):
    reports = ("The Wexley library opened.", "The Tarn reservoir filled.", "The Orm ferry sailed.")
    archive = archive_of(*({"published": "1988-06-02", "text": text} for text in reports))
    claims = [
        ("The Wexley library will open.", "happened", "1988-06-01", [{"article": "a0"}]),
        ("The Tarn reservoir will fill.", "happened", "1988-06-01", "x; y"),
        ("The Tarn reservoir will fill up.", "happened", "1989-01-01", ["x"]),
        ("Zeppelins will return.", "happened", "1988-06-01", "x"),
        ("The Orm ferry will sail.", "contradicted", None, None),
        ("Comets will fall.", "unreported", None, None),
    ]
    columns = ("text", "outcome", "decided_on", "evidence")
    lines = (json.dumps({"published": "1987-01-01", **dict(zip(columns, claim, strict=True))}) for claim in claims)
    (tmp_path / "claims.jsonl").write_text("\n".join(lines))
    rows = archive.experiment("links", labels=tmp_path / "claims.jsonl", methods="cosine")
    assert [tuple(vars(row).values()) for row in rows] == [
        ("cosine", "listed", 4, 3, 1, 0.3333, 0.25, 0.2857, 0.5),
        ("cosine", "timely", 4, 3, 2, 0.6667, 0.5, 0.5714, 0.5),
    ]


@pytest.mark.parametrize(
    ("name", "header", "row", "message"),
    [
        ("precision", "id prediction", ("a:0", "maybe"), 'line 2: the judgment "maybe"'),
        ("precision", "id prediction", ("a:0", ""), "judges nothing"),
        ("recall", "id prediction", ("a:0", 1), "marks no sentence of these topics"),
        ("links", "outcome evidence", ("happened", "a0"), 'needs "decided_on"'),
        ("links", "outcome evidence", ("contradicted", "a0"), "no claim whose outcome"),
        ("links", "outcome decided_on evidence", ("happened", "1988", "[a0"), "line 2: Cannot read the evidence"),
    ],
)
def test_bad_labels_are_explained(sample, sheet, name, header, row, message):
    with pytest.raises(ChronoseekError, match=message):
        sample.experiment(name, () if name == "links" else "bridge", labels=sheet(header, row))


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        ("table9", {}, "not an experiment"),
        ("undated", {}, "needs topics"),
        ("precision", {"topics": "bridge"}, "needs --labels"),
        ("overlap", {"topics": "bridge", "methods": ["tirt", "magic"]}, '"magic" is not a method'),
        ("overlap", {"topics": "bridge", "methods": "tirt"}, "two methods"),
        ("years", {"topics": "bridge"}, "takes no topics"),
        ("features", {"scope": Scope.of(1990)}, "takes no dates"),
    ],
)
def test_wrong_settings_are_refused(sample, name, settings, message):
    with pytest.raises(ChronoseekError, match=message):
        sample.experiment(name, **settings)
