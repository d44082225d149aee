"""One identity for each group of names, after a librarian's merges, splits and renamings."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...core.records import SpeakerType
from ...language import naming
from ...language.naming import plain_key
from .grouping import Grouping, Key, NameUse


class Identity(NamedTuple):
    id: str
    """The name in lower case, with hyphens. It is accepted wherever a name is."""
    name: str
    type: SpeakerType
    names: Mapping[str, int]
    """Every spelling seen and how often, the most used first."""


def identities(uses: Mapping[NameUse, int], corrections: Mapping[str, str]) -> dict[NameUse, Identity]:
    """The identity of each use that has one. A correction leads from a name to another, or to itself to stand apart."""
    apart = {plain_key(name) for name, other in corrections.items() if name == other}
    grouping = Grouping(uses, apart)
    keys = grouping.keys
    owners = {plain_key(use.spelling): key for use, key in sorted(grouping.defining.items(), key=lambda item: item[1])}
    corrected = set(map(plain_key, corrections))
    for use in uses:  # a person may say who an unclear name is
        if use not in keys and (spelling := plain_key(use.spelling)) in corrected and use.type != "unnamed":
            keys[use] = owners.setdefault(spelling, (use.type or "person", spelling, "unclear"))
    merged, chosen = _merges(corrections, owners)
    groups: dict[Key, list[NameUse]] = defaultdict(list)
    for use, key in keys.items():
        groups[merged.get(key, key)].append(use)
    named: dict[str, tuple[str, list[NameUse]]] = {}
    for key in sorted(groups, key=lambda key: (-sum(uses[use] for use in groups[key]), key)):
        name = chosen.get(key) or _usual_name(groups[key], uses, grouping.defining)
        named.setdefault(plain_key(name), (name, []))[1].extend(groups[key])
    found: dict[NameUse, Identity] = {}
    for slug, (name, group) in named.items():
        lead = sum(uses[use] if keys[use][0] == "person" else -uses[use] for use in group)
        kind: SpeakerType = "person" if lead > 0 else "organization"
        found |= dict.fromkeys(group, Identity(slug, name, kind, _names(name, group, uses)))
    return found


def full_names(spoken: Mapping[str, tuple[str, int]]) -> dict[str, str]:
    """For names and years from outside an archive, the usual name of each. An unclear one stays as it is."""
    uses = {item: NameUse(name, None, None, year) for item, (name, year) in spoken.items()}
    found = identities(Counter(uses.values()), {})
    return {item: found[use].name if use in found else use.name for item, use in uses.items()}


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
    counts: dict[str, int] = defaultdict(int)
    for use in group:
        counts[use.spelling] += uses[use] * (use in defining)
    # "Ada van Vane" is better than a somewhat more frequent "van Vane".
    by_count = sorted(counts, key=counts.__getitem__)
    tails = {name.partition(" ")[2].lower(): counts[name] for name in by_count if "." not in name[:4]}
    fuller = [name for name, count in counts.items() if 4 * tails.get(name.lower(), -1) < count]
    return max(fuller, key=lambda name: (counts[name] > 0 and not name.isupper(), counts[name], name))


def _names(name: str, group: Sequence[NameUse], uses: Mapping[NameUse, int]) -> dict[str, int]:
    counts = defaultdict(int, {name: 0})
    for use in group:
        short = use.short_name and naming.without_title(use.short_name)
        for spelling in {*naming.without_acronym(use.name), use.spelling, short}:
            if spelling:
                counts[spelling] += uses[use]
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))
