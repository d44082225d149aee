"""A sentence reduced to who does what to what, by word order or particles alone.

Kanazawa's links compare such statements, and they give the words to search for where no core can.
A language gives its own as `READING` in `language/<code>/statements.py`.
"""

from abc import ABC, abstractmethod
from typing import ClassVar

from ..core.records import Published
from .acts import Acts
from .registry import annotator, submodule
from .tokens import mask_dates, without_marks


class Statement(ABC):
    """Of one sentence, with its dates masked. Positions count in `words`."""

    acts: ClassVar[Acts]

    words: list[str]
    lemmas: list[str]
    """For each word; empty unless it has content."""
    terms: frozenset[str]

    def __init__(self, masked: str, *, is_headline: bool = False) -> None:
        self.is_headline = is_headline

    @property
    @abstractmethod
    def names(self) -> frozenset[str]: ...

    @property
    @abstractmethod
    def foreseen(self) -> list[int]:
        """The positions of the acts that are still ahead."""

    @property
    @abstractmethod
    def act(self) -> int | None:
        """The position of the word for what is chiefly foreseen."""

    @abstractmethod
    def subject(self) -> frozenset[str]: ...

    @abstractmethod
    def object(self) -> frozenset[str]: ...


def reading(code: str) -> type[Statement]:
    found: type[Statement] = submodule(code, "statements").READING
    return found


def read_statement(code: str, sentence: str, published: Published, *, is_headline: bool = False) -> Statement:
    """From words that have not been annotated."""
    text = without_marks(sentence)
    times = annotator(code).find_times(text, [(0, len(text))], published, headline=is_headline)
    return reading(code)(mask_dates(text, 0, len(text), times), is_headline=is_headline)
