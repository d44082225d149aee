"""Where a page's story ends, and which of its paragraphs the extractor must not lose."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile, islice
from typing import NamedTuple

from ...dates.bylines import printed_dates
from ..fragments import letters
from ..markup import Element, line_of
from .headlines import HEADINGS, holds_a_story, labels
from .paragraphs import is_sentence

COMPARED = 50
"""Letters by which a paragraph is found in the extractor's text."""
LONGEST_BYLINE = 80

_NOT_THE_STORY = re.compile(
    r"(?i)caption|credit|byline|author|\bbio\b|share|social|newsletter|subscri|sign-?up|advert|\bads?\b|sponsor"
    r"|cookie|consent|paywall|teaser|disclaim|copyright|modal|popup|\bhidden\b|sr-only|notice|banner"
)


class Paragraph(NamedTuple):
    text: str
    container: str
    """The tag and class of its parent."""


def later_stories(headline: Element) -> Iterator[Element]:
    """The elements of other stories that follow the headline's own, as on a page that scrolls without end."""
    own = next(filter(holds_a_story, headline.iterancestors()), None)
    around = set(headline.iterancestors())
    has_text = False
    for element in _after(headline):
        has_text = has_text or (element.tag == "p" and is_sentence(line_of(element)))
        if not has_text or element.tag not in HEADINGS:
            continue
        outer = [e for e in element.iterancestors() if e not in around]
        is_within = own is not None and own in element.iterancestors()
        if not is_within and own is not None and (other := _story_like(own, element, outer)) is not None:
            yield other
        elif element.tag == headline.tag and _has_byline(element) and not any(map(_is_article, (own, *outer))):
            yield from (element, *(e for part in (element, *outer) for e in part.itersiblings("*")))
            return


def _is_article(element: Element | None) -> bool:
    """Whether it is an `article`, inside which dated headings are the entries of a live report."""
    return element is not None and element.tag == "article"


def _story_like(own: Element, heading: Element, outer: Sequence[Element]) -> Element | None:
    """The story that a heading opens. A block that goes on with the page's story opens with no heading."""
    for block in (e for e in outer if holds_a_story(e) and e.tag == own.tag):
        first = next(e for e in block.iter("p", *HEADINGS) if e.tag != "p" or is_sentence(line_of(e)))
        if first is heading:
            return block
    return None


def _has_byline(heading: Element) -> bool:
    below = list(islice(heading.itersiblings("*"), 2))
    lines = [line for line in map(line_of, below) if len(line) <= LONGEST_BYLINE]
    return any(e.tag == "time" for part in below for e in part.iter()) or any(printed_dates(lines))


def _after(headline: Element) -> list[Element]:
    every = headline.getroottree().getroot().iter(headline.tag, "p", *HEADINGS)
    return list(dropwhile(lambda element: element is not headline, every))[1:]


def paragraphs_under(headline: Element) -> list[Paragraph]:
    """The running text below a headline, without captions, links and the site's notices."""
    around = set(headline.iterancestors())
    return [
        Paragraph(text, f"{parent.tag} {parent.get('class', '')}")
        for p in _after(headline)
        if p.tag == "p" and is_sentence(text := line_of(p)) and (parent := p.getparent()) is not None
        if 2 * sum(len(line_of(link)) for link in p.iter("a")) < len(text)
        if not any(_is_apart(e) for e in (p, *p.iterancestors()) if e not in around)
    ]


def _is_apart(element: Element) -> bool:
    is_hidden = element.get("hidden") is not None or re.search(r"display: ?none", element.get("style", ""))
    apart = ("figure", "footer", "form", "noscript", "template", "dialog", "button", "li")
    return bool(is_hidden or element.tag in apart or _NOT_THE_STORY.search(labels(element)))


def with_lost_paragraphs(extracted: Sequence[str], on_page: Sequence[Paragraph]) -> list[str]:
    """The extractor's paragraphs, with those that it lost for standing in a container of their own.

    After its last, only a container like one that it took is part of the story.
    """
    found = list(map(letters, extracted))
    whole = "".join(found)
    starts = {text[:COMPARED]: at for at, text in reversed(list(enumerate(found)))}
    keys = [letters(paragraph.text)[:COMPARED] for paragraph in on_page]
    taken = [at for at, key in enumerate(keys) if key in starts]
    if not taken:
        return list(extracted)
    containers = {on_page[at].container for at in taken} - {"div ", "body ", "section "}
    before: dict[int, list[str]] = {}
    place, seen = starts[keys[taken[0]]], set()
    for at, (paragraph, key) in enumerate(zip(on_page, keys, strict=True)):
        if key in starts:
            place = starts[key] + 1
        elif key not in seen and key not in whole and (at < taken[-1] or paragraph.container in containers):
            before.setdefault(place, []).append(paragraph.text)
            seen.add(key)
    return [text for at, own in enumerate([*extracted, ""]) for text in (*before.get(at, ()), own) if text]
