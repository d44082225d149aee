"""How an article is cited, on a web page, in a download and in a report."""

from collections.abc import Iterable
from typing import Any

from .terminal import day_label


def citation(row: object, sentence: str | None = None) -> str:
    """The author, headline, source, date, page and address of any record that has those fields, where known."""
    author, title, source, published, page, url = (
        " ".join(str(getattr(row, name) or "").split())
        for name in ("author", "title", "source", "published", "page", "url")
    )
    parts = author, title and f"“{title}”", source, day_label(published), page and f"p. {page}", url
    cited = ", ".join(filter(None, parts))
    return f"“{' '.join(sentence.split())}” In: {cited}" if sentence else cited


def ris(articles: Iterable[Any]) -> str:
    """For a reference manager, from records that also have the `article` that names each."""
    lines = []
    for cited in articles:
        year, month, day = [*cited.published.split("-"), "", ""][:3]
        tags = {"TY": "NEWS", "ID": cited.article, "TI": cited.title, "AU": cited.author, "T2": cited.source}
        tags |= {"PY": year, "DA": f"{year}/{month}/{day}/", "SP": cited.page, "UR": cited.url}
        lines += [*(f"{tag}  - {' '.join(value.split())}" for tag, value in tags.items() if value), "ER  - ", ""]
    return "".join(f"{line}\r\n" for line in lines)
