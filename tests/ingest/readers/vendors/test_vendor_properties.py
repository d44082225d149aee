"""What holds for every database and agency format, on the look-alikes of their own test files."""

import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from chronoseek.core.records import Article
from chronoseek.ingest.readers.base import Problem

nexis, proquest, factiva, wires = (
    SimpleNamespace(**runpy.run_path(str(next(Path(__file__).parents[1].glob(f"*/test_{name}.py")))))
    for name in ("nexis", "proquest", "factiva", "wires")
)
QUICK = settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
WORDS = st.lists(
    st.sampled_from("harbour May 2031 café Body Copyright length: IN Document of words 7".split()), max_size=9
)


def without_padding(content):
    """Styles and pictures would take nearly all of the damage."""
    for padding in (".c0 {margin: 0}", "a {margin: 0}", "0f0f"):
        content = content.replace(padding, "")
    return content


EXPORTS = {
    "Nexis DOCX": nexis.as_docx(nexis.COVER + nexis.uni() * 2),
    "Nexis RTF": without_padding(nexis.as_rtf(nexis.uni() * 2)),
    "Nexis TXT": nexis.as_text(nexis.classic() * 2),
    "Nexis HTML": without_padding(nexis.as_html(nexis.classic() * 2)),
    "ProQuest TXT": proquest.as_text(proquest.record(), proquest.record()),
    "ProQuest HTML": proquest.as_html(proquest.record(), proquest.record()),
    **{
        f"Factiva {saved.__name__}": without_padding(saved("5 June 2000", "5 June 2000"))
        for saved in (factiva.html_table, factiva.html_articles, factiva.rtf_articles, factiva.rtf_table, factiva.xml)
    },
    "NITF": wires.nitf(),
    "NewsML 1": wires.newsml(),
    "NewsML-G2": wires.g2_item(),
    "TREC": wires.trec("AP880203-0001") * 2,
}
STORIES = {
    "Nexis DOCX": lambda text: nexis.as_docx(nexis.uni(body=text)),
    "Nexis TXT": lambda text: nexis.as_text(nexis.classic(body=text)),
    "ProQuest": lambda text: proquest.as_text(proquest.record("\n\n".join(text))),
    "Factiva RTF": lambda text: (
        EXPORTS["Factiva rtf_articles"]
        .replace(factiva.FIRST.replace("é", "\\'e9"), text[0].replace("é", "\\'e9"))
        .replace(factiva.SECOND, text[1].replace("é", "\\'e9"))
    ),
    **{
        name: lambda text, name=name, own=own: EXPORTS[name].replace(own.FIRST, text[0]).replace(own.SECOND, text[1])
        for name, own in [
            *((f"Factiva {layout}", factiva) for layout in ("html_table", "html_articles", "xml")),
            *((name, wires) for name in ("NITF", "NewsML 1", "NewsML-G2", "TREC")),
        ]
    },
}


@pytest.mark.parametrize("name", EXPORTS)
@QUICK
@given(st.floats(0, 1), st.sampled_from([0, 1, 30, 200, 10**6]), st.sampled_from([b"", b"\n", b"<", b"}", b"\\u9 "]))
def test_a_cut_or_garbled_file_never_raises(read_files, name, place, lost, put):
    content = EXPORTS[name] if isinstance(EXPORTS[name], bytes) else EXPORTS[name].encode()
    at = int(place * len(content))
    found = read_files({"export": content[:at] + put + content[at + lost :]})
    assert all(isinstance(item, Article | Problem) for item in found)
    assert not [item for item in found if isinstance(item, Article) and str(item.published).startswith("2011")]


@pytest.mark.parametrize("name", STORIES)
@QUICK
@given(st.tuples(WORDS, WORDS))
def test_a_story_comes_back_as_it_was_written(read, name, words):
    paragraphs = [" ".join(["The", *sentence, "ends."]) for sentence in words]
    assert {text for _, _, text in read(STORIES[name](paragraphs))} == {"\n\n".join(paragraphs)}
