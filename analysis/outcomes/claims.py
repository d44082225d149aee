"""Claims: the predictions to be checked, from an archive or from the user's own file."""

from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from ...core.errors import InputError
from ...core.records import Article, Figure, Period, Published
from ...language.annotation import annotate
from ...language.cores import Wording
from ...language.registry import annotator
from ...retrieval.predictions.listing import Prediction
from ...retrieval.reprints.printings import Printing
from .context import wording_of

if TYPE_CHECKING:
    from ...files.sheets import SheetRow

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
    wording: Wording | None = None
    """None for a prediction of the archive, whose context is looked up there."""
    figures: tuple[Figure, ...] = ()


def claim_of(prediction: Prediction) -> Claim:
    row = prediction
    target = Period(row.earliest, row.latest, row.modifier) if row.earliest and row.latest else None
    names = ("topic", "article", "key", "source", "author", "speaker", "printings", "note", "figures")
    cited = {name: getattr(row, name) for name in names}
    return Claim(row.id, Published.fromisoformat(row.published), row.sentence, row.title, target, **cited)


def claim_in(name: str, published: Published, text: str, title: str = "") -> Claim:
    """From words that no archive holds. Of several sentences, the likeliest prediction is checked."""
    [sentences], _, [language], _ = annotate([Article(published, "", text)])
    targets = [sentence.refers_to.period for sentence in sentences if sentence.refers_to]
    texts = [text[sentence.start : sentence.end] for sentence in sentences]
    at = max(range(len(texts)), key=lambda at: sentences[at].score, default=None)
    return Claim(
        name,
        published,
        text,
        title,
        max(targets, key=lambda period: period.last_day, default=None),
        speaker=next((sentence.speaker for sentence in sentences if sentence.speaker), None),
        wording=Wording(text) if at is None else wording_of(sentences[at], texts[at], texts[:at], title),
        figures=tuple(
            figure
            for sentence, words in zip(sentences, texts, strict=True)
            for figure in annotator(language).figures(words, sentence.start, sentence.times)
        ),
    )


def read_claims(path: Path) -> list[Claim]:
    """Every row is a claim, whatever the detector makes of it. One without an id is named by its position."""
    from ...files.sheets import period_in, published_in, read_sheet  # slow to import, and a topic does without it

    claims = []
    for number, row in enumerate(read_sheet(path, COLUMNS, ("published", "text")), 1):
        cells, published = {field: cell.strip() for field, cell in row.cells.items()}, published_in(row)
        if published.first_day.year > LAST_YEAR:
            raise InputError(f"{row.where}: nothing was published in {published.first_day.year}.")
        claim = claim_in(cells.get("id", str(number)), published, _text(row), cells.get("title", ""))
        as_of = period_in(row, "as_of").last_day if "as_of" in cells else date.max
        cited = {field: cells[field] for field in ("source", "author", "speaker") if field in cells}
        claims.append(replace(claim, as_of=as_of, **cited))  # type: ignore[arg-type]
    return claims


def _text(row: "SheetRow") -> str:
    if len(row.cells["text"]) > LONGEST_CLAIM:
        raise InputError(f"{row.where}: a claim is a sentence or two, at most {LONGEST_CLAIM:,} characters.")
    return row.cells["text"].strip()
