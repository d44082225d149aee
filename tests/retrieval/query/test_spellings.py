import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chronoseek import Archive
from chronoseek.index import analyzer, fulltext, stemming, writer
from chronoseek.index.analyzer import index_terms, index_tokens
from chronoseek.retrieval.query.matching import highlights, matches_text
from chronoseek.retrieval.query.syntax import parse, written

TEXTS = {
    "british": "The defence centre will legalise colourful tyres.",
    "american": "The defense center will legalize colorful tires.",
    "dotted": "The U.S. economy lost 1,000 jobs.",
    "bare": "The US economy lost 1000 jobs, the WHO said.",
    "pronoun": "Tell us who won 1,000,000 at the parade.",
    "apart": unicodedata.normalize("NFD", "Müller met Андрей in 서울."),
    "joined": "Müller met Андрей in 서울.",
    "capitals": "ΝΕΟΣ ΔΡΟΜΟΣ",
    "small": "νέος δρόμος",
    "rice": "ราคาข้าวจะสูงขึ้นในปีหน้า",
    "news": "อ่านข่าวน้ำท่วมวันนี้",
    "tokyo": "東京都はインドネシアと協定を結ぶ。",
    "kyoto": "京都にインドの寺が建つ。",
    "both": "東京都を出る。京都に着く。",
}


@pytest.mark.parametrize(
    "cases",
    [
        dict.fromkeys(['"defence center"', "legalisation", "colourful tire", '"defense cen*"'], "british american"),
        dict.fromkeys(["US", "U.S.", "u.s.", '"US economy"', "1000", "1,000", '"1,000 jobs"'], "dotted bare"),
        {"us": "dotted bare pronoun", '"TELL US"': "pronoun", "WHO": "bare", "1000000": "pronoun", "paradise": ""},
        dict.fromkeys(["Müller", "Mu\u0308ller", "muller", "андрей", "서울"], "apart joined"),
        dict.fromkeys(["δρόμος", "ΔΡΟΜΟΣ", "δρομοσ"], "capitals small"),
        {"ข้าว": "rice", "ข่าว": "news", "น้ำท่วม": "news", "ราคา ปีหน้า": "rice"},
        {
            "京都": "kyoto both",
            "京都*": "tokyo kyoto both",
            "東京都": "tokyo both",
            "インド": "kyoto",
            "インドネ": "tokyo",
        },
        {"jobs -WHO": "dotted", 'jobs -"WHO said"': "dotted", "jobs -(WHO OR x)": "dotted", "jobs - WHO": "bare"},
    ],
)
def test_what_finds_each_other(archive_of, cases):
    archive = archive_of(*({"id": name, "text": text, "title": name} for name, text in TEXTS.items()))
    for query, expected in cases.items():
        assert {hit.article for hit in archive.search(query)} == set(expected.split()), query
        assert {name for name, text in TEXTS.items() if matches_text(parse(query), text)} == set(expected.split())


def test_a_minus_is_a_sign_before_a_figure_and_a_hyphen_inside_a_word():
    assert [written(parse(query)) for query in ("-5 degrees", "oil -1986", "e-mail")] == [
        "-5 degrees",
        "oil NOT 1986",
        "e-mail",
    ]


def test_a_highlight_covers_a_respelt_word_whole():
    text = "Mu\u0308ller paid 1,000,000 to the F.B.I. today"
    marked = [text[start:end] for start, end in highlights(parse("muller 1000000 fbi today"), text)]
    assert marked == ["Mu\u0308ller", "1,000,000", "F.B.I", "today"]


@given(st.lists(st.sampled_from([*"US.,10 \u0308ςé京ข้า-", "us", "000", "東京都"]), max_size=12).map("".join))
def test_placed_terms_are_those_of_the_index(text):
    assert [token.text for token in index_tokens(text)] == index_terms(text)


@given(st.lists(st.sampled_from([*'"()*-, ', " OR ", " NOT ", "oil", "U.S.", "us", "京都"]), max_size=10).map("".join))
def test_a_query_written_out_reads_the_same(text):
    assert parse(written(parse(text))) == parse(text)


def test_an_index_of_version_1_finds_what_it_did(tmp_path, jsonl, monkeypatch):
    texts = ["The U.S. paid 1,000.", "The US paid.", "Mu\u0308ller left.", "νέος δρόμος", "ข้าว"]
    archive = Archive(tmp_path / "archive")
    with monkeypatch.context() as former:
        former.setattr(stemming, "respelt", str)
        former.setattr(analyzer, "has_run", lambda text: False)
        for module in (fulltext, writer):
            former.setattr(module, "INDEX_VERSION", 1)
        archive.ingest(jsonl(*texts), workers=1)
    for query, at in {"U.S.": 0, "1,000": 0, "US": 1, "Mu\u0308ller": 2, "δρόμος": 3, "ข้าว": 4}.items():
        found = archive.search(query)
        assert ([hit.article for hit in found], "chronoseek verify" in found.remarks[0]) == ([f"a{at}"], True)
    archive.verify()
    assert len(archive.search("U.S.")) == 2
