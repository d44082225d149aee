"""What a language gives the rest of the project. `registry.py` finds each part in `language/<code>/`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from ..core.records import Article, Field, Figure, Kind, Published, Span, Speaker, Target, TimeExpression
from .characteristic import TermWeight
from .tokens import Terms


class SplitText(NamedTuple):
    """A title or a text, with what it takes to read its dates."""

    text: str
    sentences: Sequence[Span]
    published: Published
    is_headline: bool


class Located(Protocol):
    """Where a sentence stands in its article."""

    @property
    def field(self) -> Field: ...
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


class Judged(NamedTuple):
    scores: list[float]
    """For each sentence, the probability that it is a prediction."""
    kinds: list[Kind | None]
    """The kind of each prediction, and None for a sentence that is not taken for one."""
    terms: Terms
    """The same as `Annotator.terms` gives, so that ingest cuts a sentence into words only once."""


@dataclass(frozen=True)
class Annotator:
    """What ingest needs: `ANNOTATOR` in `language/<code>/annotator.py`.

    `terms`, `judge` and `explain` take at least one sentence, with dates masked by `tokens.mask_dates`.
    The flags say which of the sentences are headlines.
    """

    split_sentences: Callable[[str], list[Span]]
    find_all_times: Callable[[Sequence[SplitText]], list[list[TimeExpression]]]
    """Each text's temporal expressions, in order, without overlaps, each inside one of its sentences."""
    terms: Callable[[Sequence[str]], Terms]
    """Each sentence's distinct words, as the language's `models/terms.parquet` spells them."""
    judge: Callable[[Sequence[str], Sequence[bool]], Judged]
    explain: Callable[[Sequence[str], Sequence[bool]], list[list[TermWeight]]]
    """For each sentence, the words that moved its score most."""
    target: Callable[[str, Sequence[TimeExpression]], Target | None]
    """Given a whole title or text and the dates of one of its sentences, what that sentence looks ahead to."""
    speakers: Callable[[Article, Sequence[Located]], Callable[[int], Speaker | None]]
    """Given an article and all its sentences, a function that tells who speaks in the sentence at a position."""
    figures: Callable[[str, int, Sequence[TimeExpression]], tuple[Figure, ...]]
    """Given a prediction, its offset in its title or text, and its dates, the numbers that it forecasts."""

    def find_times(
        self, text: str, sentences: Sequence[Span], published: Published, *, headline: bool = False
    ) -> list[TimeExpression]:
        """`find_all_times` for one text."""
        return self.find_all_times([SplitText(text, sentences, published, headline)])[0]
