"""IPTC's News in JSON. Version 1 has `headline` and `body_*`; 2 has lists of them; 3 spells its keys in camel case."""

from collections.abc import Iterator

from ....files.input_file import InputFile
from ..base import Problem, Record
from ..fragments import as_prose
from ..tables.json_layouts import Fields
from ..vendors.json_shapes import from_html, objects_in, shape_reader, text_at
from .conventions import unless_withdrawn

DATES = ("firstpublished", "firstcreated", "contentcreated", "versioncreated")
"""The keys that may hold the date, best first. A version's stamp moves with each correction."""
OTHER_DATES = ("published", "published_at", "publishedat", "pubdate", "publication_date", "date")
"""Date keys that some exporters add. They are not of the standard, but surer than a version's stamp."""
WORDING = ("headline", "headlines", "bodies", "body_text", "body_html", "body_xhtml", "title", "associations")
_STATUS = ("pubstatus", "pubStatus")


def fits(fields: Fields) -> bool:
    keys = set(map(str.lower, fields))
    if "uri" in keys and not keys.isdisjoint(
        ("headlines", "bodies", "body_text", "body_html", "body_xhtml", "pubstatus")
    ):
        return True
    return not keys.isdisjoint(DATES[1:]) and not keys.isdisjoint(WORDING)


def articles(file: InputFile, line: int, fields: Fields) -> Iterator[Record | Problem]:
    """An item's record. A package without a text of its own gives those of the items that it holds."""
    package = _item(line, fields)
    linked = fields.get("associations")
    held = objects_in(list(linked.values()) if isinstance(linked, dict) else linked)
    texts = [(part, own) for own in held if (part := _item(line, own)).form == "article"]
    for record, own in texts if texts and package.form == "summary" else [(package, fields)]:
        yield unless_withdrawn(file, record, text_at(own, *_STATUS) or text_at(fields, *_STATUS))


def _item(line: int, original: Fields) -> Record:
    fields = {key.lower(): value for key, value in original.items()}
    order = (*DATES[:1], *OTHER_DATES, *DATES[1:])
    dated = next((key for key in order if text_at(fields, key)), "")
    text = _wording(fields, "body", "bodies")
    uri = text_at(fields, "uri")
    sources = objects_in(fields.get("infosources") or fields.get("infosource"))
    return Record(
        line,
        text_at(fields, dated).strip(),
        dated,
        title=_headline(fields),
        text=text or _wording(fields, "description", "descriptions"),
        alias=uri or text_at(fields, "guid") or None,
        source=text_at(fields, "source", "copyrightholder") or text_at(next(iter(sources), {}), "name") or None,
        author=text_at(fields, "by", "byline") or None,
        url=uri if uri.startswith(("http://", "https://")) else None,
        form="article" if text else "summary",
    )


def _headline(fields: Fields) -> str:
    headlines = sorted(objects_in(fields.get("headlines")), key=lambda own: not _is_main(own))
    return text_at(fields, "headline") or next(filter(None, map(_value, headlines)), "") or text_at(fields, "title")


def _is_main(version: Fields) -> bool:
    return text_at(version, "role").lower().endswith("main") or not text_at(version, "role")


def _wording(fields: Fields, prefix: str, plural: str) -> str:
    """The story's text. Of a plain and a marked-up version, the one that keeps the paragraphs is taken."""
    versions = objects_in(fields.get(plural))
    found = [_value(version) for version in [own for own in versions if _is_main(own)] or versions]
    for key in (key for key in fields if key.partition("_")[0] == prefix and isinstance(fields[key], str)):
        found.append(_value({"value": fields[key], "contenttype": key.partition("_")[2]}))
    return max(found, key=lambda text: ("\n" in text.strip(), len(text)), default="")


def _value(version: Fields) -> str:
    value, kind = text_at(version, "value"), text_at(version, "contenttype", "contentType", "role").lower()
    is_markup = any(name in kind for name in ("html", "xml", "nitf")) or (value.lstrip()[:1] == "<" and "</" in value)
    return from_html(value) if is_markup else as_prose(value)


READER = shape_reader(
    "ninjs", "(?i:(?:version|first|content)created|pubstatus|bodies|headlines|body_x?html|body_text)", fits, articles
)
