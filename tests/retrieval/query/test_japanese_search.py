import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len
from rich.console import Console

from chronoseek import Archive
from chronoseek.index.analyzer import index_terms, index_tokens
from chronoseek.retrieval.query.matching import highlights, matches_text
from chronoseek.retrieval.query.syntax import parse
from chronoseek.retrieval.snippets import Snippets
from chronoseek.views import listings

TEXTS = {
    "panel": "新しい太陽電池パネルが２０３０年に完成する。",
    "apart": "沈む太陽。電池は切れた。",
    "care": "介護ロボットをＮＡＳＡが試す。",
    "narrow": "ﾛﾎﾞｯﾄｱｰﾑをH2Aロケットに載せる。",
    "name": "エマ・カルダー氏は桜の下で太陽\n電池を語った。",
    "english": "NASA will test robots in 2030.",
}
WITHOUT_EXTRA = "import sys; sys.modules['sudachipy'] = None; from chronoseek.cli import main; main()"


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mixed")
    rows = [json.dumps({"id": name, "published": "2011-03-09", "text": text}) for name, text in TEXTS.items()]
    (folder / "news.jsonl").write_text("\n".join(rows))
    archive = Archive(folder / "archive")
    archive.ingest(folder / "news.jsonl")
    return archive


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("太陽電池", "panel name"),
        ("陽電池パ", "panel"),
        ("太陽　電池", "panel apart name"),
        ("「太陽 電池」", "panel name"),
        ('"太陽。電池"', "apart"),
        ("太陽、介護", ""),
        ("ロボット", "care narrow"),
        ("ﾛﾎﾞｯﾄ", "care narrow"),
        ("ロホ\u3099ット", "care narrow"),
        ("ロボ＊", "care narrow"),
        ("桜", "name"),
        ("エマカルダー", "name"),
        ("NASA", "care english"),
        ("ｎａｓａ", "care english"),
        ("2030年", "panel"),
        ("Ｈ２Ａロケット", "narrow"),
        ("ロボットをNA*", "care"),
        ("（桜　ＯＲ　介護）　ＮＯＴ　ＮＡＳＡ", "name"),
        ("桜OR介護", "name care"),
        ("robot OR 介護", "english care"),
        ("【介護】ロボット", "care"),
        ("。「」", ""),
    ],
)
def test_the_index_and_a_single_text_agree_on_what_matches(mixed, query, expected):
    assert {hit.article for hit in mixed.search(query)} == set(expected.split())
    assert {name for name, text in TEXTS.items() if matches_text(parse(query), text)} == set(expected.split())


@given(st.text("太陽電池のロボット𠮷", min_size=1, max_size=20), st.data())
def test_any_stretch_of_a_text_finds_it(text, data):
    start = data.draw(st.integers(0, len(text) - 1))
    end = data.draw(st.integers(start + 1, len(text)))
    assert (start, end) in highlights(parse(text[start:end]), text)


@given(st.text("太のﾎﾞﾟ゛\u3099\ufe00ーＡa1・、「 \n𠮷한", max_size=20))
def test_placed_terms_are_those_of_the_index(text):
    assert [token.text for token in index_tokens(text)] == index_terms(text)


def test_a_highlight_covers_the_text_as_it_was_written():
    text = TEXTS["narrow"]
    assert [text[start:end] for start, end in highlights(parse("ロボ ロケット"), text)] == ["ﾛﾎﾞ", "ロケット"]


def test_a_snippet_is_about_two_lines_and_cuts_no_date():
    for gap in range(20, 40):
        snippet = Snippets(parse("大橋")).of("の" * 99 + "再来年" + "の" * gap + "大橋" + "の" * 99)
        assert 60 <= len(snippet) <= 75
        assert ("年" in snippet) == ("再来年" in snippet)


def test_the_search_api_counts_a_run_as_one_word(mixed):
    assert [hit.article for hit in mixed.search_api().search(f"太陽電池パネル OR {'長' * 50}")] == ["panel"]


def test_a_table_of_wide_characters_fits_the_terminal_and_loses_nothing(sample):
    hits = sample.search("霧羽島大橋")
    console = Console(width=60, color_system=None)
    with console.capture() as shown:
        console.print(listings.hits(hits))
    assert {cell_len(line) for line in shown.get().splitlines()} == {60}
    assert all("".join(hit.snippet.split()) in "".join(shown.get().split()) for hit in hits)


@pytest.mark.parametrize("encoding", ["shift_jis", "cp932", "euc_jp"])
def test_files_in_japanese_encodings_are_read(tmp_path, encoding):
    (tmp_path / "news.csv").write_bytes(f"date,text\r\n2011年3月9日,{TEXTS['panel']}\r\n".encode(encoding))
    archive = Archive(tmp_path / "archive")
    archive.ingest(tmp_path / "news.csv")
    assert [hit.snippet for hit in archive.search("太陽電池")] == [TEXTS["panel"]]


def test_without_the_extra_japanese_is_searchable_and_is_analysed_once_that_is_installed(jsonl, tmp_path):
    def without_extra(*arguments):
        command = [sys.executable, "-c", WITHOUT_EXTRA, *map(str, arguments), "--archive", str(tmp_path / "archive")]
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=True)

    stored = without_extra("ingest", jsonl("太陽電池工場は1990年に完成する予定だ。"), "--workers", 1)
    assert "'.[ja]'" in stored.stderr + stored.stdout
    archive = Archive(tmp_path / "archive")
    assert (len(archive.search("太陽電池")), len(archive.predictions("太陽電池"))) == (1, 0)
    archive.reannotate()
    assert len(archive.predictions("太陽電池")) == 1
    for command in ("search", "predictions", "outcomes"):
        assert "太陽電池工場" in without_extra(command, "太陽電池").stdout
    assert "1 of the claims. Install the ja extra" in without_extra("outcomes", "太陽電池").stderr


def test_english_queries_of_a_mixed_archive_do_not_load_the_tokenizer(sample):
    asked = "a.search('bridge'); a.predictions('bridge', explain=True); a.terms(); a.outcomes('bridge', limit=2)"
    code = f"import sys, chronoseek; a = chronoseek.Archive(sys.argv[1]); {asked}; print('sudachipy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code, sample.folder], text=True).strip() == "False"
