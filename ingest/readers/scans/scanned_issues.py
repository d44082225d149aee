"""A scanned issue's articles, put together from its ALTO pages as its METS or DIDL file describes them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from urllib.parse import unquote

from ....files.input_file import READ_ERRORS, InputFile
from ..base import Problem, Record
from .ocr_pages import IMAGES, OcrPage, OcrWord, ocr_pages, text_from, twins

OCR_FOLDERS = ("", "alto/", "ALTO/", "text/", "ocr/", "page/")
LONGEST_HEADING = 10
LONGEST_MASTHEAD = 200
"""The most words in a masthead, with its terms of subscription."""
DATE_HINT = "The file gives no date of issue. Name its folder YYYY-MM-DD."


@dataclass(frozen=True)
class Zone:
    """A stretch of a page, from one ALTO element to another."""

    href: str
    first: str
    last: str = ""


@dataclass(frozen=True)
class IssueItem:
    """An article or advertisement. Its record lacks only text and page."""

    record: Record
    zones: Sequence[Zone]


@dataclass(frozen=True)
class Sheet:
    """A page. Its record lacks only the text."""

    record: Record
    href: str


@dataclass(frozen=True)
class Issue:
    sheets: Sequence[Sheet]
    """The pages, in order."""
    items: Sequence[IssueItem]
    hrefs: Sequence[str]
    """Every file that it names."""


@dataclass
class _Leaf:
    """A page that has been read, with the item that claims each of its words."""

    sheet: Sheet
    page: OcrPage
    owners: list[int | None]

    @property
    def number(self) -> str | None:
        return self.sheet.record.page or self.page.printed_number or self.page.image_number or None


@dataclass
class _Story:
    words: list[OcrWord] = field(default_factory=list)
    pages: dict[str | None, None] = field(default_factory=dict)

    def add(self, leaf: _Leaf, span: range) -> None:
        if span:
            order = leaf.page.order
            positions = span if isinstance(order, range) else [at for at in order if at in span]
            first, *rest = (leaf.page.words[at] for at in positions)
            self.words += (first._replace(gap=first.gap or "\n\n"), *rest)
            self.pages[leaf.number] = None


def locate(file: InputFile, href: str) -> InputFile | None:
    """A file that a description names, which may since have been moved from a server or into a folder."""
    path = re.sub(r"(?i)^file:/*|^#", "", href.strip().replace("\\", "/"))
    name = path.rpartition("/")[2]
    tried = (path, unquote(path), "/".join(path.split("/")[-2:]), *(folder + name for folder in OCR_FOLDERS))
    return next(filter(None, (file.beside(one + suffix) for suffix in ("", ".gz") for one in tried)), None)


def issue_files(file: InputFile, issue: Issue) -> Iterator[InputFile]:
    """The ALTO and whatever repeats it. While a page's ALTO is missing, PDFs and text are left to be read."""
    altos = [locate(file, sheet.href) for sheet in issue.sheets]
    for alto in filter(None, altos):
        yield alto
        yield from twins(alto)
    is_complete = bool(altos) and all(altos)
    yield from filter(
        None, (locate(file, href) for href in issue.hrefs if is_complete or href.lower().endswith(IMAGES))
    )


def issue_records(file: InputFile, issue: Issue) -> Iterator[Record | Problem]:
    """An issue's articles, or its pages if it is not divided into articles."""
    is_divided = any(item.zones for item in issue.items)
    leaves: dict[str, list[_Leaf]] = {}
    for sheet in issue.sheets:
        read = _leaves(file, sheet)
        if isinstance(read, Problem):
            yield read
        elif is_divided:
            leaves[sheet.href] = read
        else:
            yield from (_page(file, leaf) for leaf in read)
    if not is_divided:
        return
    stories = [_claim(index, item, leaves) for index, item in enumerate(issue.items)]
    untitled = {at for at, item in enumerate(issue.items) if not item.record.title and item.record.form == "article"}
    every = [leaf for read in leaves.values() for leaf in read]
    pages = [leaf for leaf in every if _keeps_its_rest(leaf, stories, untitled, is_front=leaf is every[0])]
    for item, story in zip(issue.items, stories, strict=True):
        yield _article(file, item, story, is_lost=any(zone.href not in leaves for zone in item.zones))
    yield from (_page(file, leaf) for leaf in pages)


def _leaves(file: InputFile, sheet: Sheet) -> list[_Leaf] | Problem:
    alto, line = locate(file, sheet.href), sheet.record.line
    if alto is None:
        message = f'the OCR file "{sheet.href}" is missing. Put it in or below this file\'s folder.'
        return Problem(file.name, line, "unreadable_file", message)
    try:
        pages = list(ocr_pages(alto))
    except READ_ERRORS as error:
        return Problem(alto.name, 0, "unreadable_file", f"cannot read the file: {error}")
    leaves = [_Leaf(sheet, page, [None] * len(page.words)) for page in pages]
    return leaves or Problem(alto.name, 0, "no_text", "the file holds no page of OCR.")


def _claim(index: int, item: IssueItem, leaves: dict[str, list[_Leaf]]) -> _Story:
    story = _Story()
    for zone in item.zones:
        for leaf in leaves.get(zone.href, ()):
            span = leaf.page.between(zone.first, zone.last) or range(0)
            # An item may name both a zone and the blocks within it.
            for run in _runs(span, [leaf.owners[at] != index for at in span]):
                story.add(leaf, run)
                leaf.owners[run.start : run.stop] = [index] * len(run)
    return story


def _runs(span: range, wanted: Sequence[bool]) -> Iterator[range]:
    for run in re.finditer(b"\1+", bytes(wanted)):
        yield span[run.start() : run.end()]


def _keeps_its_rest(leaf: _Leaf, stories: Sequence[_Story], untitled: set[int], is_front: bool) -> bool:
    """Whether words that no item claims make a record of their own. No story goes under another's headline."""
    unclaimed = [owner is None for owner in leaf.owners]
    if sum(unclaimed) > len(unclaimed) / 2:
        return True
    refuge = next((owner for owner in leaf.owners if owner in untitled), None)
    for run in _runs(range(len(unclaimed)), unclaimed):
        neighbour = leaf.owners[run.start - 1 if run.start else run.stop]
        is_masthead = is_front and not run.start and len(run) <= LONGEST_MASTHEAD
        is_heading = sum(len(word.content) > 1 for word in leaf.page.words[run.start : run.stop]) <= LONGEST_HEADING
        if (owner := neighbour if is_masthead or is_heading else refuge) is not None:
            stories[owner].add(leaf, run)
            leaf.owners[run.start : run.stop] = [owner] * len(run)
    return None in leaf.owners


def _page(file: InputFile, leaf: _Leaf) -> Record | Problem:
    text = text_from(leaf.page.words[at] for at in leaf.page.order if leaf.owners[at] is None)
    if not text:
        return Problem(file.name, leaf.sheet.record.line, "no_text", f"the OCR found no words on page {leaf.number}.")
    return replace(leaf.sheet.record, text=text, page=leaf.number)


def _article(file: InputFile, item: IssueItem, story: _Story, is_lost: bool) -> Record | Problem:
    record, text = item.record, text_from(story.words)
    if not text and (is_lost or not record.title):
        cause = "its page could not be read" if is_lost else "the OCR holds no words for it"
        return Problem(file.name, record.line, "no_text", f'{record.form} "{record.title or record.alias}": {cause}.')
    return replace(record, text=_below(record.title, text), page=", ".join(filter(None, story.pages)) or None)


def _below(title: str, text: str) -> str:
    """The text without the lines that only repeat its title."""
    wanted = "".join(title.split())
    for line in re.finditer(r".+\n*", text):
        words = "".join(line[0].split())
        if not wanted.startswith(words):
            break
        if not (wanted := wanted.removeprefix(words)):
            return text[line.end() :]
    return text
