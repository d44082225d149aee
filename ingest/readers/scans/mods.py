"""What the MODS records in a METS file say of an issue, a page or an article."""

import re
from collections.abc import Iterable, Iterator

from ..markup import Element, line_of, name_of

_DIGITAL = re.compile(r"(?i)digiti|electronic ed|capture|online")


def own(records: Iterable[Element], name: str) -> Iterator[Element]:
    """Elements that describe the thing itself, not a related one such as the newspaper's whole run."""
    for record in records:
        for element in record.iter(f"{{*}}{name}"):
            outer = next(element.iterancestors("{*}relatedItem", "{*}subject"), None)
            if outer is None or outer is record or outer in record.iterancestors():
                yield element


def title(records: Iterable[Element]) -> str:
    titles = (info for info in own(records, "titleInfo") if not info.get("type"))
    parts = (part for info in titles for part in info if name_of(part) in ("nonSort", "title", "subTitle"))
    return " ".join(dict.fromkeys(filter(None, map(line_of, parts))))


def host_title(records: Iterable[Element]) -> str:
    hosts = (record.find(".//{*}relatedItem[@type='host']/{*}titleInfo/{*}title") for record in records)
    return next(filter(None, map(line_of, hosts)), "")


def authors(records: Iterable[Element]) -> str:
    def written(name: Element) -> str:
        parts = sorted(name.iter("{*}namePart"), key=lambda part: part.get("type") == "family")
        return line_of(name.find("{*}displayForm")) or " ".join(map(line_of, parts))

    return ", ".join(filter(None, map(written, own(records, "name"))))


def genres(records: Iterable[Element]) -> str:
    return " ".join(map(line_of, own(records, "genre")))


def page_number(records: Iterable[Element]) -> str:
    details = (detail for detail in own(records, "detail") if "page" in detail.get("type", "").lower())
    return next((line_of(detail.find("{*}number")) for detail in details), "")


def page_order(records: Iterable[Element]) -> str:
    return next(map(line_of, own(records, "start")), "")


def dates_of_issue(records: Iterable[Element]) -> Iterator[str]:
    """The dates of the printed issue: not of the digital edition, a span of years, or a known misprint."""
    for record in records:
        for element in own([record], "dateIssued"):
            origin = element.getparent()
            assert origin is not None
            about = " ".join((*map(str, origin.attrib.values()), line_of(origin.find("{*}edition"))))
            is_span = (
                origin.find("{*}dateIssued[@point='end']") is not None
                and len(set(map(line_of, origin.findall("{*}dateIssued")))) > 1
            )
            if not (_DIGITAL.search(about) or is_span or element.get("qualifier") == "questionable"):
                yield line_of(element)
        yield from map(line_of, record.iterfind(".//{*}part/{*}date"))
        yield from map(line_of, own([record], "issued"))
