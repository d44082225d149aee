"""PDF with a text layer: a printed article, or the pages of a newspaper."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import dropwhile, takewhile
from statistics import median

from ....files.input_file import InputFile
from ...dates.bylines import (
    HEADER,
    MASTHEAD,
    MOST_SMALL_WORDS,
    UNDATED,
    FoundDate,
    PrintedDate,
    calendar_day,
    masthead_date,
    page_date,
)
from ..base import Problem, Record, Remark
from ..vendors.pdf_exports import export_records
from .hyphens import join_hyphenated
from .images import OCR_ADVICE
from .pdf_pages import LARGER_TYPE, Page, PdfLine, pdf_pages

LARGEST_SHEET = 700_000
"""The largest printed article's page, in square points. Legal paper has 617,000; a tabloid over 800,000."""
FULLEST_SHEET = 1500
"""The most words on a printed article's page. Only a newspaper's page, shrunk to fit, holds more."""
LONGEST_ARTICLE = 12
"""The most pages in a printed article. More are a magazine or a volume."""
TOP_LINES = 10
MARGIN_LINES = 2
DATE_LINES = 4
"""How many lines from the top a newspaper's name, motto and date may take."""
LONGEST_HEADLINE = 250
SAME_NAME = 0.7
"""The share of letters that two readings of a paper's name have in common."""

_ISSUE_NUMBER = re.compile(r"(?i)\bvol(?:ume)?\b.{0,80}?\b(?:no|number)\b[.,]? ?(\d+)")
_DATELINE = re.compile(r"[^\W\d_][^\d]{1,30}, [^—–(]{6,20}\d{4}\.? ?(?:\(|[—–-])(?! ?(?:Page|PAGE|\d))")
_BYLINE = re.compile(r"(?:By|BY) ((?:[A-Z][\w.'’-]* ?|and ){2,7}?)(?:$|[,|·•—–])")
_HINT = "None stands clearly at the top of its first page. Save each issue or article with YYYY-MM-DD in its name."


def recognizes(file: InputFile) -> bool:
    return bool(re.search(rb"(?:\A(?:\xef\xbb\xbf)?|[\r\n])%PDF-\d", file.head(1024))) and not file.head(5).startswith(
        (b"WARC/", b"PK")
    )


def read(file: InputFile) -> Iterator[Record | Problem | Remark]:
    pages = list(pdf_pages(file))
    legible = [page for page in pages if page.lines]
    if not legible and not any(page.is_damaged for page in pages):
        if any(page.needs_ocr for page in pages):
            yield Problem(file.name, 0, "needs_ocr", f"the PDF is a scan without a text layer. {OCR_ADVICE}")
        else:
            yield Problem(file.name, 0, "no_text", "the PDF's pages are blank.")
        return
    yield from export_records(file, legible) or _printed(file, pages)
    for page in pages:
        if page.needs_ocr:
            yield Problem(file.name, page.number, "needs_ocr", f"page {page.number} has no text layer. {OCR_ADVICE}")
        elif page.is_damaged:
            yield Problem(file.name, page.number, "malformed", f"page {page.number} is damaged.")


def _printed(file: InputFile, pages: Sequence[Page]) -> Iterator[Record]:
    unread = {page.number for page in pages if page.needs_ocr or page.is_damaged}
    for dated, issue in _issues(file, [page for page in pages if page.lines], unread):
        if _is_one_article(issue):
            yield _article(issue, dated)
        else:
            yield from (_page(page, dated, is_alone=len(pages) == 1) for page in issue)


def _issues(file: InputFile, pages: Sequence[Page], unread: set[int]) -> list[tuple[FoundDate, list[Page]]]:
    """The pages grouped into issues. A page that is surely of another day starts a new one.

    So does one that may be: a front page whose date cannot be read, or what follows a page without text. It has only
    the year or month that the path gives, until a page shows its day.
    """
    if not pages:
        return []
    mastheads, in_path = _without_misreadings(list(map(_masthead, pages))), page_date(file.place, None)
    dated = [(page, masthead) for page, masthead in zip(pages, mastheads, strict=True) if masthead]
    is_newspaper = not _is_one_article(pages)
    is_stated = not is_newspaper and mastheads[0] and mastheads[0].is_stated
    issues = [(page_date(file.place, mastheads[0], HEADER if is_stated else MASTHEAD), [pages[0]])]
    heads = {page.number for page, masthead in dated if _heads_an_issue(page, masthead, dated[0], is_newspaper)}
    days = {calendar_day(masthead.date) for page, masthead in dated if page.number in heads}
    if calendar_day(in_path.date) and issues[0][0] == in_path:
        is_one_issue = len(days if mastheads[0] else days | {calendar_day(in_path.date)}) <= 1
        if is_one_issue or not (is_newspaper or mastheads[0]):
            return [(in_path, list(pages))]
    is_volume, shown = len(days) > 1, calendar_day(mastheads[0].date if mastheads[0] else issues[0][0].date)
    for page, masthead in zip(pages[1:], mastheads[1:], strict=True):
        follows_a_gap = is_volume and page.number - 1 in unread
        is_like_the_front = (is_volume or is_newspaper) and _is_like(pages[0], page)
        is_in_doubt = follows_a_gap or is_like_the_front or _has_another_number(page, issues[-1][1])
        if masthead and (is_in_doubt or page.number in heads) and calendar_day(masthead.date) != shown:
            issues.append((FoundDate(masthead.date, MASTHEAD), []))
            shown = calendar_day(masthead.date)
        elif is_in_doubt and not masthead:
            issues.append((UNDATED if calendar_day(in_path.date) else in_path, []))
            shown = None
        issues[-1][1].append(page)
    return issues


def _without_misreadings(mastheads: Sequence[PrintedDate | None]) -> list[PrintedDate | None]:
    """The pages' dates, less any bare one that differs from those of the dated pages on both sides."""
    kept = list(mastheads)
    dated = [(at, masthead, calendar_day(masthead.date)) for at, masthead in enumerate(mastheads) if masthead]
    for before, (at, masthead, day), after in zip(dated, dated[1:], dated[2:], strict=False):
        if before[2] == after[2] != day and not (masthead.has_weekday or masthead.is_labelled):
            kept[at] = None
    return kept


def _heads_an_issue(page: Page, masthead: PrintedDate, first: tuple[Page, PrintedDate], is_newspaper: bool) -> bool:
    """Whether a date near the top is the page's own, and not a dateline or part of the story.

    One with neither weekday nor label must stand where a paper prints its date, or as the first dated page's does.
    """
    front = first[0]
    if masthead.is_labelled or masthead.has_weekday:
        return True
    if page is front:
        return is_newspaper or page.number == 1
    (at, line), (_, first_line) = _date_line(page, masthead), _date_line(*first)
    if len(re.findall(r"\b[a-z]{3,}", line.text)) > MOST_SMALL_WORDS or _DATELINE.match(line.text):
        return False
    is_in_place = abs(line.top - first_line.top) <= line.height
    if is_newspaper:
        return is_in_place or at < DATE_LINES
    # An article's later page may open with a date, as in a timetable, but not under a head like the first page's.
    own, fronts = _headline(page), _headline(front)
    has_headline = bool(
        own and fronts and own[0].height * LARGER_TYPE > fronts[0].height and at < len(own) + DATE_LINES
    )
    return has_headline or (
        at < DATE_LINES and ((is_in_place and at > 0) or page.from_the_top[0].text == front.from_the_top[0].text)
    )


def _date_line(page: Page, masthead: PrintedDate) -> tuple[int, PdfLine]:
    lines = list(enumerate(page.from_the_top[:TOP_LINES]))
    return next((pair for pair in lines if masthead.date in " ".join(pair[1].text.split())), lines[-1])


def _has_another_number(page: Page, issue: Sequence[Page]) -> bool:
    own, so_far = _issue_number(page), _issue_number(issue[0])
    return bool(own and so_far and own != so_far)


def _issue_number(page: Page) -> str:
    found = _ISSUE_NUMBER.search(" ".join(line.text for line in page.from_the_top[:TOP_LINES]))
    return found[1] if found else ""


def _is_like(front: Page, page: Page) -> bool:
    """Whether it bears the paper's name in the front page's large type, though OCR may have misread it."""
    name, own = (" ".join(line.text for line in _headline(one)) for one in (front, page))
    return bool(name) and SequenceMatcher(None, name, own).ratio() >= SAME_NAME


def _masthead(page: Page) -> PrintedDate | None:
    lines = [line.text for line in page.from_the_top]
    # A printed web page bears its address, and may show the day of the visit as a masthead.
    is_printout = any("://" in line for line in (*lines[:MARGIN_LINES], *lines[-MARGIN_LINES:]))
    return masthead_date(lines[:TOP_LINES], calendar_day(page.made) if is_printout else None)


def _is_one_article(pages: Sequence[Page]) -> bool:
    is_sheet = all(page.area <= LARGEST_SHEET and page.words <= FULLEST_SHEET for page in pages)
    return is_sheet and len(pages) <= LONGEST_ARTICLE


def _page(page: Page, dated: FoundDate, is_alone: bool) -> Record:
    number = None if is_alone and page.label == "1" else page.label  # it may be any page of its issue
    return Record(page.number, *dated, "", join_hyphenated(page.text), page=number, form="page", date_hint=_HINT)


def _article(pages: Sequence[Page], dated: FoundDate) -> Record:
    first, last = pages[0], pages[-1]
    headline = _headline(first)
    bodies = _without_running_heads(pages)
    bodies[0] = bodies[0]._replace(lines=[line for line in bodies[0].lines if line not in headline])
    bylines = (_BYLINE.match(line.text) for line in first.from_the_top[:TOP_LINES])
    return Record(
        first.number,
        *dated,
        title=" ".join(join_hyphenated("\n".join(line.text for line in headline)).split()),
        text=join_hyphenated("\n".join(page.text for page in bodies if page.lines)),
        author=next((byline[1].strip() for byline in bylines if byline), None),
        page=first.label if first is last else f"{first.label}-{last.label}",
        date_hint=_HINT,
    )


def _headline(page: Page) -> list[PdfLine]:
    """The lines near the top that are set largest, if they are larger than the text."""
    top = page.from_the_top[:TOP_LINES]
    largest = max(line.height for line in top)
    if largest <= LARGER_TYPE * median(line.height for line in page.lines for _ in line.text.split()):
        return []

    def is_large(line: PdfLine) -> bool:
        return line.height * LARGER_TYPE > largest

    lines = list(takewhile(is_large, dropwhile(lambda line: not is_large(line), top)))
    return lines if 3 < sum(len(line.text) for line in lines) <= LONGEST_HEADLINE else []


def _without_running_heads(pages: Sequence[Page]) -> list[Page]:
    """The pages without the lines that stand at the same height in the margin of most of them."""
    margins = [
        {line: (re.sub(r"\d+", "", line.text), round(line.top)) for line in (*top[:MARGIN_LINES], *top[-MARGIN_LINES:])}
        for top in (page.from_the_top for page in pages)
    ]
    seen = Counter(shape for margin in margins for shape in set(margin.values()))
    running = {shape for shape, times in seen.items() if times > max(1, len(pages) / 2)}
    kept = (
        [line for line in page.lines if margin.get(line) not in running]
        for page, margin in zip(pages, margins, strict=True)
    )
    return [page._replace(lines=lines or page.lines) for page, lines in zip(pages, kept, strict=True)]
