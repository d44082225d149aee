"""Which heading on a page is its story's, and which only point to other stories."""

import re

from ..fragments import letters
from ..markup import Element, line_of
from .addresses import is_home, is_same_page
from .metadata import Metadata

HEADINGS = ("h1", "h2", "h3", "h4")
SHORTEST_TEASER = 25
"""Characters. A shorter linked heading may name an author or a section."""

_STORY = re.compile(r"(?i)(?:^|\s)(?:h?entry|post|article|story|node|date-outer)(?:$|\s)")
_TITLE = re.compile(r"(?i)headline|(?:entry|post|article|story|node)[_-]?title")
_LOGO = re.compile(r"(?i)logo|site-?(?:title|name)|blog-?title")


def labels(element: Element) -> str:
    return " ".join(element.get(name, "") for name in ("class", "id", "itemprop"))


def holds_a_story(element: Element) -> bool:
    return element.tag == "article" or (element.tag not in ("body", "html") and bool(_STORY.search(labels(element))))


def find_headline(root: Element, metadata: Metadata) -> Element | None:
    """What repeats the page's declared title, or else its first large heading. Old pages set headlines in bold."""
    title = letters(metadata.window_title)
    declared = f"{letters(metadata.headline)} {title}"
    candidates = {
        element: words
        for element in root.iter(*HEADINGS, "div", "span", "p", "b", "strong", "font", "td")
        if element.tag in HEADINGS or (not len(element) and len(element.text or "") < 2 * len(declared))
        if (words := letters(line_of(element))) and not _names_the_site(element, words, metadata)
        if next(element.iterancestors("aside", "nav"), None) is None
    }
    parts = {letters(part) for part in re.split(r" [-–—|] |: ", metadata.window_title)}
    named = [
        e
        for e, words in candidates.items()
        if words in declared and (e.tag == "h1" or (e.tag == "h2" and words in parts) or 3 * len(words) > len(title))
    ]
    large = [e for e in candidates if e.tag == "h1" or (e.tag in HEADINGS and _TITLE.search(labels(e)))]
    large = [heading for heading in large if not is_teaser(heading, metadata)]
    in_story = {e for e in (*named, *large) if e.tag in HEADINGS and any(map(holds_a_story, e.iterancestors()))}
    leading = _last_before_the_text(root, {e for e in named if e.tag in HEADINGS})

    def fitness(e: Element) -> tuple[bool, ...]:
        # `Bridge - Harbour Gazette` holds the site's name too, usually last.
        return (
            e.tag in HEADINGS,
            e in in_story,
            candidates[e] == letters(metadata.headline),
            e is leading,
            title.startswith(candidates[e]),
            e.tag == "h1",
        )

    return max(named, key=fitness, default=max(large, key=in_story.__contains__, default=None))


def _last_before_the_text(root: Element, headings: set[Element]) -> Element | None:
    last = None
    for element in root.iter("p", *HEADINGS):
        if element in headings:
            last = element
        elif last is not None and len(element.text or "") > 3 * SHORTEST_TEASER:
            break
    return last


def is_teaser(heading: Element, metadata: Metadata) -> bool:
    """Whether it is another page's headline, linked to that page."""
    link, words = next(iter(_links(heading)), None), line_of(heading)
    href = link.get("href", "") if link is not None else ""
    if href[:1] in ("", "#") or is_same_page(href, metadata.url) or letters(words) in letters(metadata.window_title):
        return False
    is_headline = len(words) >= SHORTEST_TEASER or heading.tag == "h2" or bool(_TITLE.search(labels(heading)))
    is_person = re.search(r"(?i)author|byline|profile|^by ", f"{words[:3]} {labels(heading)} {href}")
    return is_headline and not is_person and len(line_of(link)) >= len(words)


def _links(element: Element) -> list[Element]:
    return [*element.iter("a"), *element.iterancestors("a")]


def _names_the_site(element: Element, words: str, metadata: Metadata) -> bool:
    leads_home = any(is_home(link.get("href", "").partition("#")[0]) for link in _links(element))
    return leads_home or bool(_LOGO.search(labels(element))) or words == letters(metadata.source)


def title_of(headline: Element | None, metadata: Metadata) -> str:
    if headline is not None:
        return line_of(headline)
    title = metadata.headline or metadata.window_title
    for separator in (f" - {metadata.source}", f" – {metadata.source}") if metadata.source else ():
        title = title.removesuffix(separator)
    return max(title.split(" | "), key=len)
