import pyarrow.parquet as pq
import pytest

from chronoseek import Scope
from chronoseek.retrieval.reprints import stories

LEAD = "{} said on Monday that its profit rose {} percent in the last quarter of the year."
PLAN = "The company will open a second factory in 1989, the chairman told the annual meeting."
REST = "He gave no figure for the cost of the work. Shares closed little changed after a quiet day of trading."
STORY = f"{LEAD.format('Acme', 12)} {PLAN} {REST}"


def printed(*texts, titles=("Acme expands", "New works for the town", "Jobs boost")):
    papers = zip(texts, titles, ("Gazette", "Herald", "Courier"), strict=False)
    return [
        {"published": f"1987-03-0{day}", "source": source, "title": title, "text": text}
        for day, (text, title, source) in enumerate(papers, 2)
    ]


@pytest.mark.parametrize(
    "reprint",
    [
        STORY,
        f"LEEDS (Wire) — {STORY}",
        f"{LEAD.format('Acme', 12)}\n\n{PLAN.replace(',', '')}",
        f"{STORY} Our own reporter adds that the site is by the canal.",
        STORY.replace("the chairman told", "the new chairman told"),
        f"Profit is up at a local firm. {PLAN} {REST}",
    ],
)
def test_reprints_are_all_kept_and_are_one_prediction(archive_of, reprint):
    archive = archive_of(*reversed(printed(STORY, reprint, STORY)))
    [row] = archive.predictions("factory")
    assert (row.source, [one.source for one in row.printings]) == ("Gazette", ["Gazette", "Herald", "Courier"])
    assert len(archive.search("factory")) == len(archive.predictions("factory", fold=False)) == 3
    assert [event.attention for event in archive.events("factory")] == [1]
    assert [(card.name, card.predictions) for card in archive.outcomes("factory").scorecards("source")] == [
        ("Gazette", 1)
    ]


@pytest.mark.parametrize(
    "other",
    [
        f"{LEAD.format('Bolt', 12)} {PLAN} {REST}",
        f"{LEAD.format('Acme', 21)} {PLAN} {REST}",
        f"A strike at the dye works ended last night after nine weeks. {PLAN} Nobody at the union could be reached.",
    ],
)
def test_stories_that_share_a_template_or_a_sentence_stay_apart(archive_of, other):
    assert len(archive_of(*printed(STORY, other)).predictions("factory")) == 2


@pytest.mark.parametrize("changed", ["will not open a second", "will close a second"])
def test_a_reprint_that_changes_the_sense_keeps_its_own_row(archive_of, changed):
    archive = archive_of(*printed(STORY, STORY.replace("will open a second", changed)))
    assert len(archive.predictions("factory")) == 2


def test_a_rejection_reaches_a_reworded_reprint(archive_of):
    archive = archive_of(*printed(STORY, STORY.replace("the annual", "the packed annual")))
    archive.review(archive.predictions("factory")[0].id, rejected=True)
    assert not archive.predictions("factory", fold=False)


def test_a_notice_whose_headline_names_its_subject_stays_apart(archive_of):
    assert (
        len(archive_of(*printed(PLAN, PLAN, titles=("ACME SETS PLAN", "BOLT SETS PLAN"))).predictions("factory")) == 2
    )


def test_a_yearly_notice_is_not_a_reprint(archive_of):
    notice = "The horse fair will be held on the common next month, as it has been for as long as anyone recalls."
    assert (
        len(archive_of(*({"published": f"{year}-03-02", "text": notice} for year in (1987, 1988))).predictions("fair"))
        == 2
    )


def test_only_printings_in_scope_are_listed(archive_of):
    archive = archive_of(*printed(STORY, STORY, STORY))
    assert len(archive.predictions("factory", Scope.of(as_of="1987-03-03"))[0].printings) == 2
    assert archive.predictions("factory", Scope.of(source="Courier"))[0].source == "Courier"


def test_a_report_lists_each_printing(archive_of, tmp_path):
    archive_of(*printed(STORY, STORY)).report("factory", tmp_path / "report")
    assert pq.read_table(tmp_path / "report/printings.parquet")["source"].to_pylist() == ["Gazette", "Herald"]


def test_a_word_for_word_printing_on_the_same_day_keeps_its_source(archive_of):
    archive = archive_of(*({"source": source, "text": STORY} for source in ("Gazette", "Herald", "GAZETTE")))
    [row] = archive.predictions("factory", Scope.of(source="herald"))
    assert [(one.source, one.article) for one in row.printings] == [("Herald", "a1"), ("Gazette", "a0")]


def test_a_story_printed_hundreds_of_times_is_still_one(archive_of):
    archive = archive_of(*({"title": f"Edition {i}", "text": STORY * 2} for i in range(300)))
    assert [len(row.printings) for row in archive.predictions("factory")] == [300, 300]


def test_advertisements_rank_last(archive_of):
    archive = archive_of({"form": "advertisement", "text": "Our factory will open in 1989."}, STORY)
    assert [row.form for row in archive.search("factory")] == ["article", "advertisement"]
    assert [row.form for row in archive.predictions("factory")] == ["article", "advertisement"]


WIRE = (
    "{}電鉄は2日、港町と山手を結ぶ新線の建設に着手したと発表した。総事業費は{}億円で、県と市が半分を負担する。"
    "新線は1990年に開業する予定だ。沿線では住宅の開発が進んでおり、通勤客の増加が続いている。"
    "工事をめぐっては、騒音を心配する声も住民の間から上がっていた。"
)
DESPATCH = WIRE.format("北浜", 120)


@pytest.mark.parametrize(
    ("other", "rows"),
    [
        (f"【北浜共同】{DESPATCH}", 1),
        (WIRE.format("北浜", "１２０").replace("1990", "１９９０"), 1),
        (WIRE.format("北浜", "１８０"), 2),
        (WIRE.format("南浜", 120), 2),
        (WIRE.format("ミナト", 120), 2),
    ],
)
def test_japanese_printings_fold_unless_a_name_or_figure_is_exchanged(archive_of, other, rows):
    pytest.importorskip("sudachipy")
    archive = archive_of(*printed(DESPATCH, other, titles=("私鉄が着工", "港町に新しい鉄道")))
    assert len(archive.predictions("開業")) == rows


def test_a_japanese_notice_whose_headline_names_its_subject_stays_apart(archive_of):
    pytest.importorskip("sudachipy")
    archive = archive_of(*printed(DESPATCH, DESPATCH, titles=("北浜市で工事始まる", "南浜市で工事始まる")))
    assert len(archive.predictions("開業")) == 2


@pytest.mark.parametrize("payer", ["{} Corp", "The company"])
def test_a_notice_finds_its_reprint_among_hundreds_of_its_form(archive_of, monkeypatch, payer):
    names = [f"Firm{'abcdefghij'[n // 30]}{chr(97 + n % 30 % 26)}{'x' * (n % 30 > 25)}" for n in range(300)]
    text = f"{payer} will pay its regular dividend next month to holders of record."
    notices = [{"title": f"{name.upper()} SETS PAYOUT", "text": text.format(name)} for name in names]
    again = [notice | {"published": "1987-03-03"} for notice in notices[::50]]
    compared, is_reprint = [], stories._is_reprint
    monkeypatch.setattr(stories, "_is_reprint", lambda *pair: compared.append(pair) or is_reprint(*pair))
    rows = archive_of(*notices, *again).predictions("dividend")
    assert sorted(len(row.printings) for row in rows) == [1] * 294 + [2] * 6
    assert len(compared) <= 306 * (stories.MOST_STORIES + 1)
