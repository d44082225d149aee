"""A language's acts: the words that report one done, and the words that report it undone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache


@dataclass(frozen=True, eq=False)
class Acts:
    """Each text is words with spaces between them."""

    lemma: Callable[[str], str]
    spellings: Callable[[str], frozenset[str]]
    """For a lemma, what to look up in an index to find all its forms. The index's stemmer has been applied."""
    table: Sequence[tuple[str, str, str]]
    """The acts foreseen; further words that report them done; words that report the contrary."""
    undoing: str
    """These can undo any act."""
    light: str
    """Verbs whose object says more than they do."""

    def lemmas(self, words: str) -> frozenset[str]:
        return _lemmas(self.lemma, words)

    def related(self, act: str) -> tuple[frozenset[str], frozenset[str]]:
        """The lemmas that report this lemma done, and those that report the contrary."""
        return _related(self, act)


@cache
def _lemmas(lemma: Callable[[str], str], words: str) -> frozenset[str]:
    return frozenset(map(lemma, words.split()))


@cache
def _related(acts: Acts, act: str) -> tuple[frozenset[str], frozenset[str]]:
    rows = [row for row in acts.table if act in acts.lemmas(row[0])]
    done = frozenset().union(*(acts.lemmas(f"{same} {more}") for same, more, _ in rows))
    return done, frozenset().union(*(acts.lemmas(contrary) for _, _, contrary in rows)) - done
