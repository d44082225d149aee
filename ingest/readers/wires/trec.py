"""The SGML of the TREC, AQUAINT and Gigaword news collections."""

import re
from collections.abc import Iterator
from html import unescape

from ....files.input_file import InputFile
from ...dates.datelines import day_of
from ..base import Problem, Record
from ..markup import root_name
from ..vendors.printouts import NO_DATE
from .conventions import author_of, wire_text
from .sgml import element_pattern, sgml_records

SOURCES = {
    "AFE": "Agence France-Presse",
    "AFP": "Agence France-Presse",
    "AP": "Associated Press",
    "APW": "Associated Press",
    "CNA": "Central News Agency",
    "FBIS": "Foreign Broadcast Information Service",
    "FR": "Federal Register",
    "FT": "Financial Times",
    "LA": "Los Angeles Times",
    "LTW": "Los Angeles Times/Washington Post",
    "NYT": "The New York Times",
    "SJMN": "San Jose Mercury News",
    "WPB": "Washington Post/Bloomberg",
    "WSJ": "The Wall Street Journal",
    "XIE": "Xinhua",
    "XIN": "Xinhua",
}
"""Source names, by the letters that open a document's id."""

_SIGNATURE = re.compile(r"""(?i:<DOC>\s*<DOC(?:NO|ID)>)|<DOC\s+(?:type=\S+\s+)?id=["']?[A-Z_]+\d{8}""")
_ID = re.compile(r"""(?i)<DOC\s[^<>]*?\bid=["']?([^\s"'<>]+)""")
_DATES = ("PUBDATE", "DD", "DATE1", "DATE")
_HEADLINES = ("HEADLINE", "HL", "HEAD", "TI", "TITLE", "DOCTITLE")
_TEXTS = ("LP", "LEADPARA", "TEXT")
# An element inside TEXT is not seen, which keeps out the Federal Register's DATE: the day a rule takes effect.
_ELEMENT = element_pattern(
    *_DATES, *_HEADLINES, *_TEXTS, *"DOCNO DOCID DOCHDR DATE_TIME BYLINE AUTHOR PAGE SECTION SO PG.COL".split()
)
_DATED_IDS = (
    re.compile(r"[A-Z_]{3,12}(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)[._]"),
    re.compile(r"(?:AP|WSJ|FR)(?P<year>[89]\d)(?P<month>\d\d)(?P<day>\d\d)-"),
    re.compile(r"LA(?P<month>\d\d)(?P<day>\d\d)(?P<year>[89]\d)-"),
)
_YEAR_FIRST = re.compile(r"(?P<year>[89]\d)(?P<month>\d\d)(?P<day>\d\d)$")
_MONTH_FIRST = re.compile(r"(?P<month>\d\d?)/(?P<day>\d\d?)/(?P<year>[89]\d)$")
_TAG = re.compile(r"<!--[^<>]*>|</?[A-Za-z][\w.]*(?:\s[^<>]*)?>")
_ENTITY = re.compile(r"&#?\w{1,8};")
_OWN_ENTITIES = {"&hyph;": "-", "&blank;": " ", "&equals;": "=", "&UR;": "", "&LR;": "", "&QL;": "", "&MD;": "—"}
_PAGE = re.compile(r"(?i)\bpage ([A-Z]{0,2}\d+[A-Z]?)\b")


def recognizes(file: InputFile) -> bool:
    return root_name(file).lower() not in ("", "html", "rss", "feed") and bool(_SIGNATURE.search(file.opening[:4096]))


def read(file: InputFile) -> Iterator[Record | Problem]:
    for found in sgml_records(file, file.lines(), "DOC"):
        yield found if isinstance(found, Problem) else _record(*found)


def _record(line: int, sgml: str) -> Record:
    elements = [(name.upper(), content) for name, content in _ELEMENT.findall(sgml)]
    fields = {name: " ".join(_plain(content).split()) for name, content in reversed(elements) if name not in _TEXTS}
    identifier = opening[1] if (opening := _ID.match(sgml)) else fields.get("DOCNO") or fields.get("DOCID", "")
    collection = re.split(r"[^A-Z]", identifier)[0]
    title = next(filter(None, map(fields.get, _HEADLINES)), "")
    title, _, signed = title.partition(" ---- ") if collection == "WSJ" else (title, "", "")
    page = _PAGE.search(" ".join(fields.get(name, "") for name in ("PAGE", "SECTION", "SO")))
    return Record(
        line,
        *_date(identifier, collection, fields),
        re.sub(r"^FT +\d\d? [A-Z]{3} \d\d / ", "", title),
        "\n\n".join(filter(None, (_text(content, collection) for name, content in elements if name in _TEXTS))),
        alias=identifier or None,
        source=SOURCES.get(collection),
        author=author_of(fields.get("BYLINE") or fields.get("AUTHOR") or signed),
        page=page[1] if page else fields.get("PG.COL") or None,
        date_hint=NO_DATE,
    )


def _date(identifier: str, collection: str, fields: dict[str, str]) -> tuple[str, str]:
    if "DOCHDR" in fields:  # a crawled page, which says only when it was fetched
        return "", ""
    for name in _DATES:
        if written := fields.get(name, "").strip("= "):
            parts = _YEAR_FIRST.match(written) or (_MONTH_FIRST.match(written) if collection == "WSJ" else None)
            return _iso(parts) if parts else day_of(written), name
    if parts := next(filter(None, (pattern.match(identifier) for pattern in _DATED_IDS)), None):
        return _iso(parts), "DOC id"
    return day_of(fields.get("DATE_TIME", "")), "DATE_TIME"


def _iso(parts: re.Match[str]) -> str:
    """A date in ISO 8601. The collections with two-digit years are all of the 1980s and 1990s."""
    century = "19" if len(parts["year"]) == 2 else ""
    return f"{century}{parts['year']}-{parts['month']:0>2}-{parts['day']:0>2}"


def _text(content: str, collection: str) -> str:
    if collection == "FBIS":  # notes on language and source come first
        content = content.partition("[Text]")[2] or content
    elif collection == "SJMN":  # a semicolon and spaces stand for a line end
        content = re.sub(r"; {2,}", "\n\n", content)
    paragraphs = re.split(r"(?i)</?P>", re.sub(r"(?m)^<!--[^<>]*>\s*?\n", "", content))
    return "\n\n".join(filter(None, (wire_text(_plain(paragraph)) for paragraph in paragraphs)))


def _plain(content: str) -> str:
    return _ENTITY.sub(lambda entity: _OWN_ENTITIES.get(entity[0], unescape(entity[0])), _TAG.sub("", content))
