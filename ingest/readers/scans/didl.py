"""Delpher's scanned issues, which are described in MPEG-21 DIDL where other libraries use METS."""

from collections.abc import Iterator
from dataclasses import replace

from ....files.input_file import InputFile
from ...dates.bylines import FoundDate, page_date
from ..base import Problem, Record
from ..markup import Element, attribute, line_number, line_of, parse_xml, root_name
from .scanned_issues import DATE_HINT, Issue, IssueItem, Sheet, Zone, issue_files, issue_records


def recognizes(file: InputFile) -> bool:
    return root_name(file) in ("DIDL", "OAI-PMH") and "mpeg21:2002:02-DIDL-NS" in file.opening


def read(file: InputFile) -> Iterator[Record | Problem]:
    for issue in _issues(file):
        if not issue.sheets:
            yield Problem(file.name, 0, "no_text", "the DIDL record names no ALTO files, so it has no text.")
        yield from issue_records(file, issue)


def companions(file: InputFile) -> Iterator[InputFile]:
    for issue in _issues(file):
        yield from issue_files(file, issue)


def _issues(file: InputFile) -> Iterator[Issue]:
    for top in parse_xml(file).iterfind(".//{*}Item"):
        if next(top.iterancestors("{*}Item"), None) is None:
            yield _issue(file, top)


def _issue(file: InputFile, top: Element) -> Issue:
    dated = FoundDate(date, "dc:date") if (date := _field(top, "date")) else page_date(file.place, None)
    blank = Record(0, *dated, "", "", source=_field(top, "title") or None, date_hint=DATE_HINT)
    sheets: list[Sheet] = []
    items: dict[object, IssueItem] = {}
    for part in top.iterdescendants("{*}Item"):
        record = replace(blank, line=line_number(part))
        names = (attribute(resource, "filename") for resource in part.iterfind("{*}Component/{*}Resource"))
        if alto := next((name for name in names if name.lower().endswith("alto.xml")), None):
            number = _field(part, "nativePageNumber") or str(len(sheets) + 1)
            sheets.append(Sheet(replace(record, page=number, form="page"), alto))
        elif part.find("{*}Component//{*}zoning") is not None:
            # An article that runs over two pages is listed under each.
            key = attribute(part, "article_id") or attribute(part, "identifier") or part
            known = items.get(key) or IssueItem(_described(record, part, key), ())
            items[key] = IssueItem(known.record, [*known.zones, *_zones(part)])
    hrefs = [name for resource in top.iter("{*}Resource") if (name := attribute(resource, "filename"))]
    return Issue(sheets, list(items.values()), hrefs)


def _described(record: Record, part: Element, key: object) -> Record:
    url = _field(part, "identifier")
    return replace(
        record,
        title=_field(part, "title"),
        alias=key if isinstance(key, str) else None,
        url=url if url.startswith("http") else None,
        form="advertisement" if _field(part, "subject") == "advertentie" else "article",
    )


def _zones(part: Element) -> Iterator[Zone]:
    for blocks in part.iter("{*}blocks"):
        yield from (Zone(attribute(blocks, "alto"), attribute(block, "ID")) for block in blocks.iter("{*}TextBlock"))


def _field(part: Element, name: str) -> str:
    return line_of(part.find(f"{{*}}Component//{{*}}{name}"))
