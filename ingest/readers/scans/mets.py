"""METS 1 or 2, with ALTO or PAGE: a scanned issue, divided into articles or only into pages."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property

from ....files.input_file import InputFile
from ....language.written_dates import readings
from ...dates.bylines import FoundDate, calendar_day, page_date, printed_dates
from ..base import Problem, Record, Remark
from ..markup import Element, attribute, line_number, parse_xml, root_name
from . import mods
from .ocr_pages import PAGE_ROOT
from .scanned_issues import DATE_HINT, Issue, IssueItem, Sheet, Zone, issue_files, issue_records, locate

_ADVERTISEMENT = re.compile(r"(?i)advert|^ads?$|anzeige|publicit|annonce")
_ARTICLE = re.compile(
    r"(?i)(?:\w+:)?(?:article|artikel|news[ _]?item|textcontent|obituary|death_notice|letter|editorial)"
)
_PAGE = re.compile(r"(?i)(?:\w+:|\w+_)?page")
_OCR = re.compile(r"(?i)alto|ocr|text")
_NDNP_BATCH = re.compile(r"""["']http://www\.loc\.gov/ndnp["']""")
_LABEL_DATE = re.compile(r"[ ,(]*\b(\d{4}-\d\d-\d\d|\d\d\.\d\d\.\d{4})(?!\d).*")


def recognizes(file: InputFile) -> bool:
    root = root_name(file)
    is_wrapped = root == "OAI-PMH" and "www.loc.gov/METS/" in file.opening
    return root == "mets" or is_wrapped or (root == "batch" and bool(_NDNP_BATCH.search(file.opening)))


def read(file: InputFile) -> Iterator[Record | Problem | Remark]:
    for root in parse_xml(file).iter("{*}mets"):
        if "microfilmreel" in root.get("TYPE", "").lower():
            continue  # its pages are test charts
        issue = _Description(file, root).issue()
        if issue.sheets:
            yield from issue_records(file, issue)
        elif any(locate(file, href) for href in issue.hrefs if href.lower().endswith((".pdf", ".txt"))):
            yield Remark("it names no ALTO or PAGE files, so its PDF and text files are read on their own.")
        elif issue.hrefs:
            yield Problem(
                file.name, 0, "needs_ocr", "the METS file names no ALTO or PAGE files, so the issue has no text."
            )
        else:
            yield Remark("it describes no pages, and was passed over.")


def companions(file: InputFile) -> Iterator[InputFile]:
    for root in parse_xml(file).iter("{*}mets"):
        yield from issue_files(file, _Description(file, root).issue())
        # NDNP's validator saves a signed copy under this name.
        if "ndnp" in root.get("TYPE", "") and (signed := file.beside(f"{file.path.stem}_1.xml")):
            yield signed


def _is_item(div: Element) -> bool:
    kind = div.get("TYPE", "")
    return bool(_ARTICLE.fullmatch(kind) or _ADVERTISEMENT.search(kind))


def _location(entry: Element) -> str:
    return next((attribute(place, "href") or attribute(place, "LOCREF") for place in entry.iterfind("{*}FLocat")), "")


def _is_descriptive(record: Element) -> bool:
    """Whether metadata describes the newspaper. METS 2 keeps that of its digitisation in the same elements."""
    uses = (element.get("USE", "") for element in (record, *record.iterancestors("{*}mdGrp")))
    return not any(re.match(r"(?i)admin|technical|rights|provenance", use) for use in uses)


class _Description:
    def __init__(self, file: InputFile, root: Element) -> None:
        self._file = file
        self._root = root
        named = root.iter("{*}dmdSec", "{*}md", "{*}mdGrp", "{*}div", "{*}relatedItem", "{*}mods")
        self._by_id = {element.get("ID"): element for element in named}
        self._hrefs = {entry.get("ID"): _location(entry) for entry in root.iter("{*}file")}
        self._divs = list(root.iter("{*}div"))
        self._ocr = self._ocr_files()
        self._dates: dict[Element, FoundDate] = {}

    def issue(self) -> Issue:
        items = [self._item(div) for div in self._divs if _is_item(div) and self._is_logical(div)]
        return Issue(self._sheets(), items, list(filter(None, self._hrefs.values())))

    def _ocr_files(self) -> dict[str | None, str]:
        """The files to read, by ID. Of a page's versions: those that articles cite, its ALTO, or its last PAGE."""
        kinds = {entry.get("ID"): kind for entry in self._root.iter("{*}file") if (kind := self._ocr_kind(entry))}
        zoned = {area.get("FILEID") for area in self._root.iter("{*}area") if area.get("BEGIN")}
        for div in (div for div in self._divs if _PAGE.fullmatch(div.get("TYPE", ""))):
            named = dict.fromkeys(pointer.get("FILEID") for pointer in div.iter("{*}fptr", "{*}area"))
            versions = [name for name in named if name in kinds]
            if len(versions) > 1 and PAGE_ROOT in map(kinds.get, versions):
                chosen = [v for v in versions if v in zoned] or [v for v in versions if kinds[v] != PAGE_ROOT]
                chosen = chosen or [v for v in versions if self._has_text(v)][-1:] or versions[-1:]
                for name in set(versions) - set(chosen):
                    del kinds[name]
        return {name: self._hrefs[name] for name in kinds}

    def _has_text(self, name: str | None) -> bool:
        found = locate(self._file, self._hrefs[name])
        return bool(found and re.search(r"Unicode>\s*[^<\s]", found.text()))

    def _ocr_kind(self, entry: Element) -> str:
        """The root element of an ALTO or PAGE file; empty for any other file."""
        href, mime = self._hrefs[entry.get("ID")], entry.get("MIMETYPE", "")
        if not re.search(r"(?i)xml|alto", f"{href.rpartition('/')[2]} {mime}"):
            return ""
        if (found := locate(self._file, href)) and (root := root_name(found)):
            return root if root == PAGE_ROOT or root.lower() == "alto" else ""
        uses = " ".join(f"{e.get('USE', '')} {e.get('ID', '')}" for e in (entry, *entry.iterancestors("{*}fileGrp")))
        if re.search(r"(?i)page\+?xml", f"{mime} {uses}"):
            return PAGE_ROOT
        return "alto" if href and _OCR.search(f"{href} {uses}") else ""

    def _is_logical(self, div: Element) -> bool:
        """Whether a map is the logical one. The physical one only shows where an article lies."""
        return not self._logical_map or any(outer in self._logical_map for outer in div.iterancestors("{*}structMap"))

    @cached_property
    def _logical_map(self) -> list[Element]:
        return [m for m in self._root.iter("{*}structMap") if m.get("TYPE", "").lower() == "logical"][:1]

    def _records(self, div: Element) -> list[Element]:
        names = (div.get("DMDID") or div.get("MDID", "")).split()
        return list(filter(_is_descriptive, (self._by_id[name] for name in names if name in self._by_id)))

    def _sheets(self) -> list[Sheet]:
        pages: dict[str, tuple[str, Element]] = {}
        for div in (div for div in self._divs if _PAGE.fullmatch(div.get("TYPE", ""))):
            order = div.get("ORDER") or mods.page_order(self._records(div))
            for pointer in div.iter("{*}fptr", "{*}area"):
                if href := self._ocr.get(pointer.get("FILEID")):
                    pages.setdefault(href, (order, div))
        listed = list(pages.items())
        orders = {order for order, _ in pages.values()}
        if len(orders) == len(pages) and all(order.isdecimal() for order in orders):
            listed.sort(key=lambda page: page[1][0].zfill(9))
        sheets = []
        for href, (order, div) in listed:
            number = div.get("ORDERLABEL", "").strip(" -") or mods.page_number(self._records(div)) or order
            sheets.append(Sheet(replace(self._record(div), page=number or None, form="page"), href))
        unplaced = (href for href in dict.fromkeys(self._ocr.values()) if href not in pages)
        return sheets + [Sheet(replace(self._record(self._root), form="page"), href) for href in unplaced]

    def _item(self, div: Element) -> IssueItem:
        records = self._records(div)
        is_advertisement = any(map(_ADVERTISEMENT.search, (div.get("TYPE", ""), mods.genres(records))))
        record = replace(
            self._record(div),
            title=mods.title(records) or " ".join(div.get("LABEL", "").split()),
            alias=f"{self._name}#{div.get('ID')}" if div.get("ID") else None,
            author=mods.authors(records) or None,
            form="advertisement" if is_advertisement else "article",
        )
        return IssueItem(record, list(self._zones(div)))

    def _zones(self, div: Element) -> Iterator[Zone]:
        for child in div.iterchildren("{*}fptr", "{*}div"):
            if not child.tag.endswith("div"):
                yield from self._areas(child)
            elif not _is_item(child):
                yield from self._zones(child)
        # A link to a whole page does not say which of its words are meant.
        for part in self._links.get(div.get("ID", ""), ()):
            if not _PAGE.fullmatch(part.get("TYPE", "")) and part.find("{*}div") is None:
                yield from self._areas(part)
                page = next(part.iterancestors("{*}div"), part)
                hrefs = (self._ocr.get(pointer.get("FILEID")) for pointer in page.iterfind("{*}fptr"))
                if not any(self._areas(part)):
                    yield from (Zone(href, part.get("ID", "")) for href in hrefs if href)

    def _areas(self, element: Element) -> Iterator[Zone]:
        for area in element.iter("{*}area"):
            if (href := self._ocr.get(area.get("FILEID"))) and (first := area.get("BEGIN")):
                yield Zone(href, first, area.get("END", ""))

    @cached_property
    def _links(self) -> dict[str, list[Element]]:
        pairs = [(attribute(link, "from"), attribute(link, "to")) for link in self._root.iter("{*}smLink")]
        for group in self._root.iter("{*}smLinkGrp"):
            ends = [attribute(locator, "href") for locator in group.iter("{*}smLocatorLink")]
            pairs += ((ends[0], end) for end in ends[1:])
        links = defaultdict(list)
        for start, end in pairs:
            if (target := self._by_id.get(end.lstrip("#"))) is not None:
                links[start.lstrip("#")].append(target)
        return links

    def _record(self, div: Element) -> Record:
        date, field = self._date(div)
        url = self._root.get("OBJID", "")
        return Record(
            line_number(div),
            date,
            field,
            "",
            "",
            source=self._source or None,
            url=url if url.startswith(("http://", "https://")) else None,
            date_order="dmy" if "." in date and field in ("dateIssued", "LABEL") else None,
            date_hint=DATE_HINT,
        )

    def _date(self, div: Element) -> FoundDate:
        """The date of the nearest division that names a day, as a volume may hold several issues."""
        for outer in (div, *div.iterancestors("{*}div")):
            if outer not in self._dates:
                self._dates[outer] = FoundDate(_one_day(mods.dates_of_issue(self._records(outer))), "dateIssued")
            if self._dates[outer].date:
                return self._dates[outer]
        return self._date_of_file

    @cached_property
    def _date_of_file(self) -> FoundDate:
        records = filter(_is_descriptive, self._root.iter("{*}dmdSec", "{*}md"))
        issued = [date for date in mods.dates_of_issue(records) if readings(date)]
        if day := _one_day(issued):
            return FoundDate(day, "dateIssued")
        dates = [found[1] for label in self._labels if (found := _LABEL_DATE.search(label))]
        if day := _one_day(dates or (printed.date for printed in printed_dates(self._labels))):
            return FoundDate(day, "LABEL")
        in_path = page_date(self._file.place, None)
        if len(set(issued)) != 1:
            return in_path
        is_same_year = in_path.date and readings(in_path.date)[0].year == readings(issued[0])[0].year
        return in_path if is_same_year and calendar_day(in_path.date) else FoundDate(issued[0], "dateIssued")

    @cached_property
    def _issue_divs(self) -> list[Element]:
        issues = [div for div in self._divs if div.get("TYPE", "").lower().endswith("issue")]
        return issues + self._root.findall(".//{*}structMap/{*}div")

    @cached_property
    def _labels(self) -> list[str]:
        return [label[:300] for element in (self._root, *self._issue_divs) if (label := element.get("LABEL"))]

    @cached_property
    def _source(self) -> str:
        records = [record for div in self._issue_divs for record in self._records(div)]
        names = (mods.host_title(records), *(mods.title([record]) for record in records), *self._labels)
        return _LABEL_DATE.sub("", next(filter(None, names), "")[:300]).rstrip(". ")

    @cached_property
    def _name(self) -> str:
        """A name for the issue, which tells its articles from others with the same IDs."""
        stem = re.sub(r"(?i)[._-]?mets\b|\.xml.*", "", self._file.place.name)
        return (
            stem if re.search(r"\d{4}", stem) else " ".join(filter(None, (self._source, self._date_of_file.date, stem)))
        )


def _one_day(dates: Iterable[str]) -> str:
    days = {day: written for written in dates if (day := calendar_day(written))}
    return days.popitem()[1] if len(days) == 1 else ""
