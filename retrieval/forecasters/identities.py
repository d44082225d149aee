"""Grouping the names that articles give their speakers, so that each forecaster is one group.

A surname or an acronym joins a full name only where one candidate fits the time. If it is unclear, it joins none.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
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


class NameUse(NamedTuple):
    """One way in which a speaker was named, in one year."""

    name: str
    type: SpeakerType | None
    short_name: str | None
    year: int


@dataclass(frozen=True)
class Identity:
    id: str
    """The name in lower case, with hyphens. It is accepted wherever a name is."""
    name: str
    type: SpeakerType
    names: Mapping[str, int]
    """Every spelling seen and how often, the most used first."""


Key = tuple[str, str, str]
"""A type, and a name's key and middle initials."""


def identities(uses: Mapping[NameUse, int], corrections: Mapping[str, str]) -> dict[NameUse, Identity]:
    """The identity of each use that has one. A correction leads from a name to another, or to itself to stand apart."""
    apart = {plain_key(name) for name, other in corrections.items() if name == other}
    grouping = _Grouping(uses, apart)
    keys = grouping.keys
    owners = {plain_key(_spelling(use)): key for use, key in sorted(grouping.defining.items(), key=lambda item: item[1])}
    for use in uses.keys() - keys.keys():  # a person may say who an unclear name is
        if (spelling := plain_key(_spelling(use))) in set(map(plain_key, corrections)) and use.type != "unnamed":
            keys[use] = owners.setdefault(spelling, (use.type or "person", spelling, "unclear"))
    merged, chosen = _merges(corrections, owners)
    groups: dict[Key, list[NameUse]] = defaultdict(list)
    for use, key in keys.items():
        groups[merged.get(key, key)].append(use)
    named: dict[str, tuple[str, list[NameUse]]] = {}
    for key in sorted(groups):
        name = chosen.get(key) or _usual_name(groups[key], uses, grouping.defining)
        named.setdefault(plain_key(name), (name, []))[1].extend(groups[key])
    found = {}
    for slug, (name, group) in named.items():
        types = Counter[str]()
        for use in group:
            types[keys[use][0]] += uses[use]
        kind: SpeakerType = "person" if types["person"] > types["organization"] else "organization"
        found |= dict.fromkeys(group, Identity(slug, name, kind, _names(name, group, uses)))
    return found


def full_names(spoken: Mapping[str, tuple[str, int]]) -> dict[str, str]:
    """For names and years from outside an archive, the usual name of each. An unclear one stays as it is."""
    uses = {item: NameUse(name, None, None, year) for item, (name, year) in spoken.items()}
    found = identities(Counter(uses.values()), {})
    return {item: found[use].name if use in found else use.name for item, use in uses.items()}


def _spelling(use: NameUse) -> str:
    return naming.usual_form(naming.without_acronym(use.name)[0])


class _Grouping:
    def __init__(self, uses: Mapping[NameUse, int], apart: set[str]) -> None:
        self.keys: dict[NameUse, Key] = {}
        self._heard: dict[Key, Counter[int]] = defaultdict(Counter)
        self._could_be: dict[str, set[Key]] = defaultdict(set)
        self._stood_for: dict[str, Counter[Key]] = defaultdict(Counter)
        self._parts = cache(naming.name_parts)
        named = {use: count for use, count in uses.items() if use.type != "unnamed"}
        types, short = _types(named), []
        for use, count in named.items():
            name = _spelling(use)
            kind = (use.type if " " not in name else None) or types.get(name) or naming.likely_type(name)
            if apart and plain_key(name) in apart:
                self.keys[use] = (kind or "person", plain_key(name), "apart")
            elif kind and not naming.is_short(name, kind, bool(use.short_name)):
                if not naming.is_ordinary_word(name):
                    self._add(use, name, kind, count)
            else:
                short.append((use, name, kind))
        self.defining = dict(self.keys)
        """The uses that give a group its name."""
        self._join_variants(named)
        for use, name, kind in short:
            self._join_short(use, name, kind)

    def _add(self, use: NameUse, name: str, kind: SpeakerType, count: int) -> None:
        parts = self._parts(name, kind)
        self.keys[use] = key = (kind, parts.key, parts.middle)
        self._heard[key][use.year] += count
        stated = {plain_key(own) for own in (use.short_name, naming.without_acronym(use.name)[1]) if own}
        for short in stated:
            self._stood_for[short][key] += count
        for short in (*parts.short_keys, *stated):
            self._could_be[short].add(key)

    def _join_variants(self, uses: Mapping[NameUse, int]) -> None:
        """Join a name to its one form with middle names, and a body's short name to the long one."""
        with_middle: dict[tuple[str, str], list[Key]] = defaultdict(list)
        for key in self._heard:
            with_middle[key[:2]] += [key] * bool(key[2])
        joined: dict[Key, Key] = {}
        for key, years in self._heard.items():
            if key[0] == "person" and not key[2]:
                rivals = Counter({other: self._heard[other].total() for other in with_middle[key[:2]]})
                if only := _dominant(rivals):
                    joined[only] = key
            elif key[0] == "organization" and key[1] in self._stood_for:
                longer = Counter({own: n for own, n in self._stood_for[key[1]].items() if own != key and own[0] == key[0]})
                if (only := _dominant(longer)) and longer[only] >= SHORTENED * years.total():
                    joined[key] = only
        self._joined = joined = {key: other for key, other in joined.items() if other not in joined}
        for key, other in joined.items():
            self._heard[other] += self._heard[key]
        for found in (self.keys, self.defining):
            found |= {use: joined[key] for use, key in found.items() if key in joined}

    def _join_short(self, use: NameUse, name: str, kind: SpeakerType | None) -> None:
        short, titled = plain_key(name), plain_key(use.short_name or name)
        if titled != short and (only := self._fitting(self._stood_for.get(titled, ()), use.year, kind)):
            self.keys[use] = only
        elif titled.startswith("mrs-"):
            return
        elif ("organization", short, "") in self._heard and kind != "person":
            self.keys[use] = self._joined.get(own := ("organization", short, ""), own)
        elif candidates := [key for key in self._could_be.get(short, ()) if kind in (None, key[0])]:
            stated = self._stood_for.get(short, ()) if name.isupper() else ()
            if only := self._fitting(stated, use.year, kind) or self._fitting(candidates, use.year, kind):
                self.keys[use] = only
            elif name.isupper() and not stated:
                self.keys[use] = self.defining[use] = ("organization", short, "")
        elif kind and not naming.is_ordinary_word(name):
            self.keys[use] = self.defining[use] = (kind, short, "")

    def _fitting(self, candidates: Iterable[Key], year: int, kind: SpeakerType | None) -> Key | None:
        near = range(year - YEARS_NEAR, year + YEARS_NEAR + 1)
        keys = {self._joined.get(key, key) for key in candidates if kind in (None, key[0])}
        return _dominant(Counter({key: sum(self._heard[key][own] for own in near) for key in keys}))


def _dominant(counts: Counter[Key]) -> Key | None:
    return next((key for key, count in counts.items() if count and count >= DOMINANT * counts.total()), None)


def _types(uses: Mapping[NameUse, int]) -> dict[str, SpeakerType]:
    """Each spelling's type by the vote of its articles."""
    lead: Counter[str] = Counter()
    for use, count in uses.items():
        if use.type:
            lead[_spelling(use)] += count if use.type == "person" else -count
    return {name: "person" if votes >= 0 else "organization" for name, votes in lead.items()}


def _merges(corrections: Mapping[str, str], owners: dict[str, Key]) -> tuple[dict[Key, Key], dict[Key, str]]:
    """The group that each corrected group ends in, and the names that people chose."""
    steps: dict[Key, Key] = {}
    renamed = {name: other for name, other in sorted(corrections.items()) if name != other}
    for other in renamed.values():
        owners.setdefault(plain_key(other), ("", plain_key(other), ""))
    for name, other in renamed.items():
        if (key := owners.get(plain_key(name))) and key != owners[plain_key(other)]:
            steps[key] = owners[plain_key(other)]

    def end(key: Key) -> Key:
        passed = [key]
        while passed[-1] in steps and steps[passed[-1]] not in passed:
            passed.append(steps[passed[-1]])
        return min(passed[passed.index(steps[passed[-1]]) :]) if passed[-1] in steps else passed[-1]

    chosen = {end(owners[plain_key(other)]): other for other in renamed.values() if other not in renamed}
    return {key: end(key) for key in steps}, chosen


def _usual_name(group: Sequence[NameUse], uses: Mapping[NameUse, int], defining: Mapping[NameUse, Key]) -> str:
    counts: Counter[str] = Counter()
    for use in group:
        counts[_spelling(use)] += uses[use] * (use in defining)
    return max(counts, key=lambda name: (counts[name] > 0 and not name.isupper(), counts[name], name))


def _names(name: str, group: Sequence[NameUse], uses: Mapping[NameUse, int]) -> dict[str, int]:
    counts = Counter({name: 0})
    for use in group:
        short = use.short_name and naming.without_title(use.short_name)
        for spelling in {*naming.without_acronym(use.name), _spelling(use), short}:
            if spelling:
                counts[spelling] += uses[use]
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))
