"""A sentence reduced to who does what to what, and whether each act is stated as fact.

Outcomes compare such statements. A language gives its own as `READING` in `language/<code>/statements.py`.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Literal, NamedTuple

from ..core.records import Published
from .acts import Acts
from .registry import annotator, submodule
from .tokens import mask_dates, without_marks

Standing = Literal["fact", "present", "denied", "noun", "unreal"]


class Sides(NamedTuple):
    """The lemmas that stand where each party to an act would."""

    subject: Sequence[str]
    actor: Sequence[str]
    """The nearer part of the subject."""
    object: Sequence[str]
    sufferer: Sequence[str]
    """Where one to whom the act is done would stand, and its doer would not."""


class Manner(NamedTuple):
    """How a whole sentence is put."""

    is_asserted: bool
    """It is neither a question nor about a rumour."""
    is_quoted: bool
    hedges: int
    past_verbs: int
    calls_off: bool
    """It has a phrase that undoes any act, such as "no longer"."""


class Statement(ABC):
    """Of one sentence, with its dates masked. Positions count in `words`."""

    acts: ClassVar[Acts]
    is_modelled: ClassVar[bool] = False
    """Whether the evidence model was trained on the language. If not, only a plain report gives a verdict."""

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

    @property
    @abstractmethod
    def denies(self) -> bool:
        """Whether it foresees that its act will not happen."""

    @property
    @abstractmethod
    def manner(self) -> Manner: ...

    @abstractmethod
    def subject(self) -> frozenset[str]: ...

    @abstractmethod
    def actor(self) -> frozenset[str]:
        """The one word of the subject that best stands for it."""

    @abstractmethod
    def object(self) -> frozenset[str]: ...

    @abstractmethod
    def sides(self, at: int) -> Sides: ...

    @abstractmethod
    def standing(self, at: int) -> Standing:
        """How the word at `at` is put forward."""

    @abstractmethod
    def is_suffered(self, at: int) -> bool:
        """Whether the act at `at` befalls the one named before it."""

    @abstractmethod
    def named_things(self) -> list[tuple[str, str]]:
        """Each name with the noun that it tells apart from others of its kind."""

    @abstractmethod
    def still_foresees(self, act: str) -> bool: ...

    @abstractmethod
    def is_done_to(self, act: str, parties: frozenset[str]) -> bool:
        """Whether it reports that someone else did this act to one of `parties`."""

    @staticmethod
    @abstractmethod
    def is_deadline(before: str, after: str) -> bool:
        """Whether the date between these words is only when something had been due."""


def reading(code: str) -> type[Statement]:
    found: type[Statement] = submodule(code, "statements").READING
    return found


def read_statement(code: str, sentence: str, published: Published, *, is_headline: bool = False) -> Statement:
    """From words that have not been annotated."""
    text = without_marks(sentence)
    times = annotator(code).find_times(text, [(0, len(text))], published, headline=is_headline)
    return reading(code)(mask_dates(text, 0, len(text), times), is_headline=is_headline)
