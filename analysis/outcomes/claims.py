"""Claims: the predictions to be checked, from an archive or from the user's own file."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from ...core.errors import InputError
from ...core.records import Article, Period, Published
from ...files.sheets import SheetRow, period_in, published_in, read_sheet
from ...language.annotation import annotate
from ...retrieval.predictions.listing import Prediction
from ...retrieval.reprints.printings import Printing

COLUMNS = {
    "id": "id claimid",
    "published": "published date publicationdate pubdate",
    "text": "text claim sentence prediction",
    "title": "title headline",
    "as_of": "asof",
    "source": "source",
    "author": "author",
    "speaker": "speaker",
}
LONGEST_CLAIM = 5000
LAST_YEAR = 2999


@dataclass(frozen=True)
class Claim:
    id: str
    published: Published
    text: str
    title: str = ""
    target: Period | None = None
    as_of: date = date.max
    topic: str | None = None
    article: str | None = None
    key: str | None = None
    source: str | None = None
    author: str | None = None
    speaker: str | None = None
    printings: tuple[Printing, ...] = ()
    note: str | None = None


def claim_of(prediction: Prediction) -> Claim:
    row = prediction
    target = Period(row.earliest, row.latest, row.modifier) if row.earliest and row.latest else None
    names = ("topic", "article", "key", "source", "author", "speaker", "printings", "note")
    cited = {name: getattr(row, name) for name in names}
    return Claim(row.id, Published.fromisoformat(row.published), row.sentence, row.title, target, **cited)


def read_claims(path: Path) -> list[Claim]:
    """Every row is a claim, whatever the detector makes of it. One without an id is named by its position."""
    rows = read_sheet(path, COLUMNS, ("published", "text"))
    articles = [Article(published_in(row), "", _text(row)) for row in rows]
    claims = []
    for number, (row, article, sentences) in enumerate(
        zip(rows, articles, annotate(articles).sentences, strict=True), 1
    ):
        targets = [sentence.refers_to.period for sentence in sentences if sentence.refers_to]
        speakers: Sequence[str] = [sentence.speaker for sentence in sentences if sentence.speaker]
        cells = {field: cell.strip() for field, cell in row.cells.items()}
        if article.published.first_day.year > LAST_YEAR:
            raise InputError(f"{row.where}: nothing was published in {article.published.first_day.year}.")
        claims.append(
            Claim(
                cells.get("id", str(number)),
                article.published,
                article.text,
                cells.get("title", ""),
                max(targets, key=lambda period: period.last_day, default=None),
                period_in(row, "as_of").last_day if "as_of" in cells else date.max,
                source=cells.get("source"),
                author=cells.get("author"),
                speaker=cells.get("speaker", speakers[0] if speakers else None),
            )
        )
    return claims


def _text(row: SheetRow) -> str:
    if len(row.cells["text"]) > LONGEST_CLAIM:
        raise InputError(f"{row.where}: a claim is a sentence or two, at most {LONGEST_CLAIM:,} characters.")
    return row.cells["text"].strip()
