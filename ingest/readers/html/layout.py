"""What a reader sees around a page's headline, once the site's furniture is gone."""

import re
from collections.abc import Callable
from functools import cached_property
from itertools import takewhile

from lxml import etree

from ...dates.bylines import printed_dates
from ..markup import Element, line_of, text_of
from .headlines import HEADINGS, find_headline, holds_a_story, is_teaser, labels, title_of
from .metadata import Metadata
from .paragraphs import in_paragraphs
from .story_bounds import later_stories, paragraphs_under

NEAR = 12
"""How many lines from the headline count as near it."""
PARAGRAPH = 120
"""Characters in a line that is more than a byline or a label, even without a full stop."""
BLURB = 400
"""Characters of its own that an index may have over its list of stories."""
MANY_TEASERS = 4
DEEPEST_HEADING = 8
"""Headings inside one another, as unclosed tags leave them. Each level has all its text read again."""

_FURNITURE = re.compile(
    r"(?i)(?:^|[\s_-])(?:comments?|commentlist|disqus|replies|sidebar|related|recommended|promo|trending|popular"
    r"|most-?read|more-stories|ticker|masthead|wm-ipp|site-(?:header|footer)|nav|navigation|menu)(?:$|[\s_-])"
)
_COMMENTS = re.compile(r"(?i)(?:^|\s)(?:comments|commentlist|comments?-(?:area|list|section))(?:$|\s)")
_OTHERS_DATES = re.compile(r"(?i)teaser|caption|\btoday|current-?date|\bclock\b")
_OF_THE_SITE = re.compile(r"(?i)head|banner|top|today|current|clock|updated|modified")
_CHANGED = re.compile(r"(?i)updated?(?![a-z])|modified|lastmod")
_PUBLISHED = re.compile(r"(?i)publish|pubdate|entry-date|byline|author")
_STORY_ENDS = re.compile(
    r"(?i)(?:\d+ |readers?'? )?(?:comments|responses|replies)\b|leave a |related|more (?:st|news|from)"
)
_COUNTS_COMMENTS = re.compile(r"(?i)\d+ comments|leave a ")
_HEADLINE, _TEASER, _HEADING = "\ue000", "\ue001", "\ue002"


class PageLayout:
    """The parts of a page around its story. `root` is left with only what may show the story's own date."""

    def __init__(self, root: Element, metadata: Metadata) -> None:
        self.root = root
        _demote_deep_headings(root)
        headline = find_headline(root, metadata)
        self.has_headline = headline is not None
        self.title = title_of(headline, metadata)
        around = [headline, *headline.iterancestors()] if headline is not None else []
        self._kept = set(around)
        of_the_day = [element for element in around if "date-outer" in labels(element)]  # as Blogger groups posts
        self._story = next(filter(holds_a_story, of_the_day or around[1:]), None)
        previous = headline.getprevious() if headline is not None else None
        self._has_date_heading = previous is not None and previous.tag in ("h2", "h3", "h4", "h5", "h6")
        self.lone_line_above = _lone_line_above(headline) if headline is not None else ""
        """All that the story's own block shows over its headline, if that is one line with no link."""
        teasers = [e for e in root.iter(*HEADINGS) if e is not headline and is_teaser(e, metadata)]
        self.copyright_year = max(_copyright_years(line_of(root)), default=0) if self.lone_line_above else 0
        """The latest, where that may date `lone_line_above`."""
        self._clear(self._is_furniture)
        page, heading = in_paragraphs(root, headline)
        for other in list(later_stories(heading)) if heading is not None else ():
            other.clear()
        self.markup = etree.tostring(page, encoding="unicode", method="html")
        """The page without its furniture and other stories."""
        self.paragraphs = paragraphs_under(heading) if heading is not None else []
        self._clear(self._shows_another_date)
        self._mark(headline, teasers)
        self._above, self._below = _around_headline(root.find("body"))
        self.has_only_teasers = len(teasers) >= MANY_TEASERS and _prose(self._below) < BLURB

    @property
    def under_headline(self) -> list[str]:
        """The lines down to the first paragraph, and a byline after that, as it may be a standfirst."""
        near = _own([line for line in self._below[:NEAR] if not _COUNTS_COMMENTS.match(line)])
        first = next((at for at, line in enumerate(near) if _is_prose(line)), len(near))
        headings = [at for at, line in enumerate(near[:first]) if line.endswith(_HEADING)]
        # What was taken for the headline may be the site's name, over the day of the visit and the true headline.
        start = headings[-1] if headings and self._story is None else 0
        later = takewhile(lambda line: not _is_prose(line) and not line.endswith(_HEADING), near[first + 1 :])
        lines = (*filter(_is_byline, near[:start]), *near[start : first + 1], *filter(_may_be_byline, later))
        return [line.rstrip(_HEADING) for line in lines]

    @property
    def over_headline(self) -> list[str]:
        return [] if _TEASER in self._above[-NEAR:] else self._above[-3:]

    @property
    def around_story(self) -> tuple[list[str], list[str]]:
        """The lines before and after the headline, within the element that holds the story."""
        before, after = _around_headline(self._story)
        if self._story is None and self._has_date_heading:
            before = self._above[-1:]
        return [line.rstrip(_HEADING) for line in before[-NEAR:]], _own(after)

    @property
    def is_index(self) -> bool:
        """Whether other stories' headlines come before any story of its own."""
        own, teasers = _prose(list(takewhile(_TEASER.__ne__, self._below))), self._below.count(_TEASER)
        return (teasers > 0 and not own) or (teasers >= MANY_TEASERS and own < PARAGRAPH)

    def _clear(self, is_unwanted: Callable[[Element], bool]) -> None:
        waiting = self.root.findall("body/*")
        for element in waiting:
            if element not in self._kept and is_unwanted(element):
                del element[:]
                element.text = None
                element.attrib.clear()
            else:
                waiting += element.iterchildren("*")

    def _is_furniture(self, element: Element) -> bool:
        """Whether an element is navigation or the like. One that holds most of the paragraphs never is."""
        names = labels(element)
        if element.tag in ("aside", "nav", "select", "svg") or _COMMENTS.search(names):
            return True
        if element.tag == "footer":
            return self._story is None or self._story not in element.iterancestors()
        return bool(_FURNITURE.search(names)) and _size(element) <= self._whole_size / 2

    @cached_property
    def _whole_size(self) -> int:
        return _size(self.root)

    def _shows_another_date(self, element: Element) -> bool:
        names = labels(element)
        if element.tag in ("figcaption", "blockquote") or _OTHERS_DATES.search(names):
            return True
        if element.tag == "article" and self._story is not None:
            return self._story not in element.iterancestors() and element.find(".//a") is not None
        return bool(_CHANGED.search(names)) and not _PUBLISHED.search(names) and len(line_of(element)) < PARAGRAPH

    def _mark(self, headline: Element | None, teasers: list[Element]) -> None:
        for element, mark in (*((teaser, _TEASER) for teaser in teasers), (headline, _HEADLINE)):
            if element is not None:
                del element[:]
                element.tag, element.text = "p", mark
        for heading in list(self.root.iter(*HEADINGS)):
            etree.SubElement(heading, "b").text = _HEADING
        for element in list(self.root.iter("time", "span", "abbr", "a")):
            if element.tag == "time" and element.get("datetime") and not any(printed_dates([line_of(element)])):
                label = re.match(r"\D*", line_of(element))
                del element[:]
                element.text = f"{label[0] if label else ''} | {element.get('datetime', '')[:10]}"
            # Style sheets keep these apart on the screen.
            gap = " | " if element.tag == "time" or re.search(r"(?i)date|time", labels(element)) else " "
            element.text, element.tail = gap + (element.text or ""), gap + (element.tail or "")


def _demote_deep_headings(root: Element) -> None:
    depth, deep = 0, []
    for event, heading in etree.iterwalk(root, events=("start", "end"), tag=HEADINGS):
        depth += 1 if event == "start" else -1
        if event == "start" and depth > DEEPEST_HEADING:
            deep.append(heading)
    for heading in deep:
        heading.tag = "div"


def _copyright_years(text: str) -> list[int]:
    return [int(year) for year in re.findall(r"(?i)(?:©|\(c\)|copyright) ?(?:\d{4} ?[-–] ?)?(\d{4})", text)]


def _lone_line_above(headline: Element) -> str:
    before: list[Element] = []
    for element in (headline, *headline.iterancestors()):
        before += element.itersiblings("*", preceding=True)
        block = element.getparent()
        if block is None or block.tag == "html" or any(line_of(later) for later in element.itersiblings("*")):
            break
    if any(e.tag == "header" or e.find(".//a") is not None or _OF_THE_SITE.search(labels(e)) for e in before):
        return ""
    opening = " ".join((block.text or "").split()) if block is not None else ""
    lines = [line for line in (opening, *map(line_of, before)) if line]
    return lines[0] if len(lines) == 1 else ""


def _around_headline(element: Element | None) -> tuple[list[str], list[str]]:
    lines = [line for line in text_of(element).split("\n") if line.strip(f"| {_HEADING}")]
    at = lines.index(_HEADLINE) if _HEADLINE in lines else -1
    return lines[: max(at, 0)], lines[at + 1 :]


def _own(lines: list[str]) -> list[str]:
    return list(takewhile(lambda line: line != _TEASER and (_is_prose(line) or not _STORY_ENDS.match(line)), lines))


def _is_byline(line: str) -> bool:
    return any(found.is_labelled for found in printed_dates([line]))


def _may_be_byline(line: str) -> bool:
    """Whether a line may be a byline, and not an entry in a list of events."""
    return _is_byline(line) or not re.search(r"\d{4}\W* [-–—:(] ?[^\W\d]", line)


def _is_prose(line: str) -> bool:
    return len(line) >= PARAGRAPH or line.endswith("。") or (len(line) > PARAGRAPH / 3 and line[-1] in '.!?"”')


def _prose(lines: list[str]) -> int:
    return sum(map(len, filter(_is_prose, lines)))


def _size(element: Element) -> int:
    return sum(len(text) for paragraph in element.iter("p") for text in paragraph.itertext())
