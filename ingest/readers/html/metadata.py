"""What a page declares about itself, in JSON-LD and meta elements."""

import html
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ..markup import Element, line_of
from .addresses import is_same_page, original

_ARTICLE = re.compile(r"Article|Posting|Report\b")
_WRAPPING = re.compile(r"(?://|/\*)?\s?(?:<!\[CDATA\[|\]\]>)\s?(?:\*/)?|^<!--|-->$|;$")


class Metadata:
    def __init__(self, root: Element, url: str) -> None:
        self._metas: dict[str, str] = {}
        for meta in root.iter("meta"):
            for name in f"{meta.get('property', '')} {meta.get('name', '')}".lower().split():
                if content := " ".join(meta.get("content", "").split()):
                    self._metas.setdefault(name, content)
        links = (link.get("href", "") for link in root.iter("link") if link.get("rel", "").lower() == "canonical")
        urls = (original(address) for address in (url, *links, self.meta("og:url"), _saved_from(root)))
        self.url = next((address for address in urls if address.startswith(("http:", "https:"))), "")
        self.window_title = line_of(root.find(".//title"))
        nodes = [node for script in root.iter("script") for node in _linked_data(script)]
        self.article = self._own([node for node in nodes if _ARTICLE.search(str(node.get("@type")))])
        self.page = self._own([node for node in nodes if re.search("WebPage|ItemPage", str(node.get("@type")))])

    def meta(self, *names: str) -> str:
        return next((self._metas[name] for name in names if name in self._metas), "")

    @property
    def headline(self) -> str:
        return words_of(self.article.get("headline")) or self.meta("og:title", "twitter:title", "dc.title")

    @property
    def source(self) -> str:
        return self.meta("og:site_name") or words_of(self.article.get("publisher"))

    @property
    def author(self) -> str:
        names = (words_of(self.article.get("author")), self.meta("author", "byl", "dc.creator", "article:author"))
        return re.sub(r"(?i)^by ", "", next((name for name in names if name and "://" not in name), ""))

    def _own(self, nodes: list[dict[str, Any]]) -> dict[str, Any]:
        """The descriptions of the page's own story, without those of the stories that it links to."""
        titles = f"{self.window_title} {self.meta('og:title')}".casefold()

        def is_own(node: dict[str, Any]) -> bool | None:
            headline, address = words_of(node.get("headline")).casefold(), words_of(node.get("url"))
            if headline and headline in titles:
                return True
            return is_same_page(address, self.url) if address and self.url else None

        own = [node for node in nodes if is_own(node)] or [node for node in nodes if is_own(node) is None]
        dated = [node for node in own if node.get("datePublished")]
        is_one = len({words_of(node["datePublished"])[:10] for node in dated}) <= 1
        return (dated or own)[0] if own and is_one else {}


def words_of(value: object) -> str:
    """A JSON-LD value, which may be text, a thing with a name, or a list of those."""
    values = value if isinstance(value, list) else [value]
    names = (one.get("name") or one.get("@value") if isinstance(one, dict) else one for one in values)
    return ", ".join(" ".join(html.unescape(name).split()) for name in names if isinstance(name, str))


def _linked_data(script: Element) -> Iterator[dict[str, Any]]:
    if "ld+json" not in script.get("type", "").lower():
        return
    with suppress(ValueError, RecursionError):
        waiting = [json.loads(_WRAPPING.sub("", (script.text or "").strip()), strict=False)]
        for node in waiting:
            if isinstance(node, list):
                waiting += node
            elif isinstance(node, dict):
                waiting += (node.get("@graph"), node.get("mainEntity"))
                yield node


def _saved_from(root: Element) -> str:
    """The page's address, from the comment in which a browser notes it."""
    comments = (node for node in (*root.itersiblings(preceding=True), *root) if not isinstance(node.tag, str))
    found = (re.search(r"url(?:=\(\d+\)|: )(\S+)", comment.text or "") for comment in comments)
    return next((match[1] for match in found if match), "")
