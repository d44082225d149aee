"""Corpus rows as the product's articles."""

from datetime import date
from typing import Any

from chronoseek.core.records import Article, Published

UNDATED_SETS_COLLECTED = "2022-06-30"
"""Chronicle 2050 gives no publication dates; its sentences were gathered about then."""


def dated_article(row: dict[str, Any]) -> Article:
    published = Published(date.fromisoformat((row.get("published") or UNDATED_SETS_COLLECTED)[:10]))
    return Article(published, row.get("title", ""), row["text"])
