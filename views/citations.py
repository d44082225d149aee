"""How an article is cited, on a web page, in a download and in a report."""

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
