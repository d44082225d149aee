"""Grouping the names that articles give their speakers, so that each forecaster is one group.

A surname or an acronym joins a full name only where one candidate fits the time. If it is unclear, it joins none.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from ...core.records import SpeakerType
from ...language import naming
from ...language.naming import plain_key

YEARS_NEAR = 2
"""A candidate fits the time if it was heard within this many years."""
DOMINANT = 0.95
"""A candidate with this share of all that fit counts as the only one, as a president does beside his family."""
SHORTENED = 0.25
"""A body's name stands for a longer one if articles use it so at least this often for each time it stands alone."""
MOSTLY = 3
"""A word that names a person this many times for each time it names a body is a surname only."""


class NameUse(NamedTuple):
    """One way in which a speaker was named, in one year."""

    name: str
    type: SpeakerType | None
    short_name: str | None
    year: int

    @property
    def spelling(self) -> str:
        return _spelling(self.name, self.type, self.short_name)


Key = tuple[str, str, str]
"""A type, and a name's key and middle initials."""


@lru_cache(maxsize=2**16)
def _spelling(name: str, kind: SpeakerType | None, short_name: str | None) -> str:
    return naming.usual_form(naming.without_role(naming.without_acronym(name)[0], kind, short_name))


class Grouping:
    def __init__(self, uses: Mapping[NameUse, int], apart: set[str]) -> None:
        self.keys: dict[NameUse, Key] = {}
        self._heard: dict[Key, Counter[int]] = defaultdict(Counter)
        self._could_be: dict[str, set[Key]] = defaultdict(set)
        self._stood_for: dict[str, Counter[Key]] = defaultdict(Counter)
        self._joined: dict[Key, Key] = {}
        self._spelt: dict[Key, str] = {}
        self._parts = cache(naming.name_parts)
        named = {use: count for use, count in uses.items() if use.type != "unnamed"}
        types, surnames, short = _types(named), _surnames(named), []
        self._alone: Counter[str] = Counter()
        for use, count in named.items():
            name = use.spelling
            kind = (use.type if " " not in name else None) or types.get(name) or naming.likely_type(name)
            kind = naming.checked_type(name, kind)
            if apart and plain_key(name) in apart:
                self.keys[use] = (kind or "person", plain_key(name), "apart")
            elif kind == "organization" and name in surnames:
                continue  # a surname that one article took for a body
            elif kind and not naming.is_short(name, kind, bool(use.short_name)):
                if not naming.is_nobody(name, kind):
                    self._add(use, name, kind, count)
            else:
                short.append((use, name, kind))
                self._alone[name] += count
        self.defining = dict(self.keys)
        """The uses that give a group its name."""
        self._join_variants()
        for use, name, kind in short:
            self._join_short(use, name, kind)

    def _add(self, use: NameUse, name: str, kind: SpeakerType, count: int) -> None:
        parts = self._parts(name, kind)
        self.keys[use] = key = (kind, parts.key, parts.middle)
        self._heard[key][use.year] += count
        self._spelt[key] = max(self._spelt.get(key, ""), name, key=lambda own: (len(own), own))
        stated = {plain_key(own) for own in (use.short_name, naming.without_acronym(use.name)[1]) if own}
        for short in stated:
            self._stood_for[short][key] += count
        for short in (*parts.short_keys, *stated):
            self._could_be[short].add(key)

    def _join_variants(self) -> None:
        """Join a name to its one form with middle names, and a body's short name to the long one."""
        with_middle: dict[tuple[str, str], list[Key]] = defaultdict(list)
        for key in self._heard:
            with_middle[key[:2]] += [key] * bool(key[2])
        joined: dict[Key, Key] = {}
        for key, years in self._heard.items():
            if key[0] == "person" and not key[2]:
                forms = with_middle[key[:2]]
                rivals = Counter({own: self._heard[own].total() for own in forms if not self._is_formal(own, forms)})
                if only := _dominant(rivals):
                    joined[only] = key
            elif key[0] == "organization" and key[1] in self._stood_for:
                longer = Counter(
                    {own: n for own, n in self._stood_for[key[1]].items() if own != key and own[0] == key[0]}
                )
                if (only := _dominant(longer)) and longer[only] >= SHORTENED * years.total():
                    joined[key] = only
        joined = dict(self._rare_forms()) | dict(self._tails()) | dict(self._departments()) | joined
        self._joined = joined = {key: joined.get(other, other) for key, other in joined.items()}
        self._joined = joined = {key: other for key, other in joined.items() if other not in joined}
        for key, other in joined.items():
            self._heard[other] += self._heard[key]
        for found in (self.keys, self.defining):
            found |= {use: joined[key] for use, key in found.items() if key in joined}

    def _is_formal(self, key: Key, forms: Iterable[Key]) -> bool:
        """Whether it is a rare form that spells out one more name: "Ada May Reed Vane" beside "Ada Reed Vane"."""
        words = set(self._spelt[key].split())
        is_rare = self._heard[key].total() <= 2 and "." not in self._spelt[key]
        return is_rare and any(set(self._spelt[other].split()) < words for other in forms)

    def _rare_forms(self) -> Iterator[tuple[Key, Key]]:
        """Each person's name that is a rarer form or a misprint of just one other, heard at the same time."""
        heard = {key: years.total() for key, years in self._heard.items() if key[0] == "person"}
        families, misprints = defaultdict(list), defaultdict(list)
        for key, count in heard.items():
            families[key[1].rpartition("-")[2]].append(key)
            for misspelt in naming.misspellings(key[1]) if count >= 3 else ():
                misprints[misspelt].append(key)
        for key, count in heard.items():
            rank = count, len(self._spelt[key])
            usual = [
                other
                for other in families[key[1].rpartition("-")[2]]
                if other[1] != key[1]
                and (heard[other], len(self._spelt[other])) > rank
                and naming.are_variants(self._spelt[key], self._spelt[other])
            ] or [other for other in misprints.get(key[1], ()) if heard[other] >= 3 * count]
            if usual and (only := self._fitting(usual, min(self._heard[key]), "person")):
                yield key, only

    def _tails(self) -> Iterator[tuple[Key, Key]]:
        """Each body's name that is another name without its first word, as when a comma cut it short."""
        for key, name in self._spelt.items():
            first, _, tail = name.partition(" ")
            is_surname = key[0] == "person" and tail[:3].lower() in ("de ", "van")
            is_long = tail.count(" ") >= (1 if is_surname or first.endswith("ing") else 3)
            short = ("organization", self._parts(tail, "organization").key, "") if is_long else key
            if short == key or short not in self._heard:
                continue
            whole, cut = self._heard[key].total(), self._heard[short].total()
            if key[0] == "person" or cut <= whole:
                yield short, key
            elif cut >= 3 * whole and whole <= 2:  # the first word strayed in from the sentence
                yield key, short

    def _departments(self) -> Iterator[tuple[Key, Key]]:
        """Each body such as "Veterans Affairs" that is also heard as "Department of Veterans Affairs"."""
        for key, name in self._spelt.items():
            if key[0] == "organization" and " " in name and naming.checked_type(name, None) is None:
                whole = (key[0], self._parts(f"Department of {name}", "organization").key, "")
                yield from [(key, whole)] * (whole in self._heard)

    def _join_short(self, use: NameUse, name: str, kind: SpeakerType | None) -> None:
        short, titled = plain_key(name), plain_key(use.short_name or name)
        if titled != short and (only := self._fitting(self._stood_for.get(titled, ()), use.year, kind)):
            self.keys[use] = only
        elif titled.startswith("mrs-"):
            return
        elif ("organization", short, "") in self._heard and (kind != "person" or not self._has_surname(short)):
            self.keys[use] = self._joined.get(own := ("organization", short, ""), own)
        elif candidates := [key for key in self._could_be.get(short, ()) if self._may_mean(name, kind, key)]:
            stated = [key for key in candidates if name.isupper() and key in self._stood_for.get(short, ())]
            if only := self._fitting(stated, use.year, kind) or self._fitting(candidates, use.year, kind):
                self.keys[use] = only
            elif name.isupper() and not stated:
                self.keys[use] = self.defining[use] = ("organization", short, "")
        elif kind and not naming.is_nobody(name, kind):
            self.keys[use] = self.defining[use] = (kind, short, "")

    def _may_mean(self, name: str, kind: SpeakerType | None, key: Key) -> bool:
        """An acronym is not one of its own branches, such as "KPA North Office", unless articles often use it so."""
        is_branch = name.isupper() and (short := plain_key(name)) in key[1].split("-")
        is_rare = is_branch and self._stood_for.get(short, Counter())[key] < SHORTENED * self._alone[name]
        return kind in (None, key[0]) and not is_rare

    def _has_surname(self, short: str) -> bool:
        return any(key[0] == "person" for key in self._could_be.get(short, ()))

    def _fitting(self, candidates: Iterable[Key], year: int, kind: SpeakerType | None) -> Key | None:
        near = range(year - YEARS_NEAR, year + YEARS_NEAR + 1)
        keys = {self._joined.get(key, key) for key in candidates if kind in (None, key[0])}
        return _dominant(Counter({key: sum(self._heard[key][own] for own in near) for key in keys}))


def _dominant(counts: Counter[Key]) -> Key | None:
    return next((key for key, count in counts.items() if count and count >= DOMINANT * counts.total()), None)


def _surnames(uses: Mapping[NameUse, int]) -> set[str]:
    """The single words that articles far more often give to a person than to a body."""
    lead: Counter[str] = Counter()
    for use, count in uses.items():
        if use.type and " " not in use.spelling and not use.spelling.isupper():
            lead[use.spelling] += count if use.type == "person" else -MOSTLY * count
    return set(+lead)


def _types(uses: Mapping[NameUse, int]) -> dict[str, SpeakerType]:
    """Each spelling's type by the vote of its articles."""
    lead: Counter[str] = Counter()
    for use, count in uses.items():
        if use.type:
            lead[use.spelling] += count if use.type == "person" else -count
    return {name: "person" if votes >= 0 else "organization" for name, votes in lead.items()}
