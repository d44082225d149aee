"""One article, opened at a sentence."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from flask import Blueprint, abort, render_template, request

from ..core.records import AnnotatedArticle, Field, Sentence
from .context import request_params, site

NOT_HELD = "The archive holds nothing by that name, or did not yet on the day that you stand at."

pages = Blueprint("reading", __name__)


class Piece(NamedTuple):
    """A sentence, or what stands between two."""

    text: str
    sentence: Sentence | None = None
    id: str = ""
    is_asked: bool = False
    date_text: str | None = None


@pages.get("/article/<key>")
def article(key: str) -> str:
    """`at` is a sentence's place as a prediction's id spells it: an offset, after `h` if it is in the headline."""
    params, place = request_params(), re.fullmatch("(h?)([0-9]{1,9})", request.args.get("at", ""))
    # Only by key: the message for an id that several articles share lists them, whatever their dates.
    if not re.fullmatch("[0-9a-f]{20}", key):
        abort(404, NOT_HELD)
    found = site().archive.show(key, params.scope)
    title = list(_pieces(found, key, "title", int(place[2]) if place and place[1] else -1))
    text = list(_pieces(found, key, "text", int(place[2]) if place and not place[1] else -1))
    return render_template(
        "article.html",
        found=found,
        title=title,
        paragraphs=_paragraphs(text),
        predictions=[piece for piece in title + text if piece.sentence and piece.sentence.prediction],
    )


def _pieces(found: AnnotatedArticle, key: str, field: Field, asked_at: int) -> Iterator[Piece]:
    """All of the field's text, in order."""
    text, at = getattr(found.article, field), 0
    for sentence in (sentence for sentence in found.sentences if sentence.field == field):
        start, end, target = sentence.start, sentence.end, sentence.refers_to
        name = f"{key}:{'h' * (field == 'title')}{start}"
        date_text = text[target.start : target.end] if target and sentence.prediction else None
        yield Piece(text[at:start])
        yield Piece(text[start:end], sentence, name, start <= asked_at < end, date_text)
        at = end
    yield Piece(text[at:])


def _paragraphs(pieces: list[Piece]) -> list[list[Piece]]:
    """A line that ends inside a sentence was only wrapped."""
    paragraphs: list[list[Piece]] = [[]]
    for piece in pieces:
        first, *rest = [piece] if piece.sentence else map(Piece, re.split("[\n\r\u2028\u2029]+", piece.text))
        paragraphs[-1].append(first)
        paragraphs += [[line] for line in rest]
    return [paragraph for paragraph in paragraphs if any(piece.text.strip() for piece in paragraph)]
