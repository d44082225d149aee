"""Clause structure between a query and a year: what the paper's features cannot see.

A sentence becomes a string with one letter for each token's part, and features are read off that.
"""

import re
from collections.abc import Iterator

from .candidates import Candidate

_DISTANCES = [0, 1, 2, 3, 4, 4, 5, 5, 5, 6, 6, 6, 6, 7, 7, 7, 7, 7, 7, 8, 8, 8, 8, 8, 8, 8, 8, 9]
_NOUN_PHRASE = re.compile(r"[dpnN0'\-s]+")
_NOT_STRUCTURE = str.maketrans("", "", "dpnN0'-sobit\"PG")
_REPEATS = re.compile(r"(.)\1+")
_VERB = re.compile("[VDS]+")
_LISTED = re.compile(r"(?:O[,&ti\-:]{1,2})*Y(?:[,&ti\-:]{1,2}O)*")
_SPEAKS = re.compile(r"Q[nNs']{0,4}(?:,[^,VQY]{1,10},)?[YO]?V?S|S[td]{0,2}[nN]{0,3}Q[nN]{0,3}[,.]")
_CLOSING = '."'


def nearest_pair(parts: str) -> tuple[int, int]:
    """The positions of the query and the year where they stand closest; -1 for a query that is absent."""
    if parts.count("Q") <= 1 and parts.count("Y") == 1:
        return parts.find("Q"), parts.find("Y")
    years = [at for at, part in enumerate(parts) if part == "Y"]
    pairs = [(q, y) for y in years for q in (parts.rfind("Q", 0, y), parts.find("Q", y)) if q >= 0]
    return min(pairs, key=lambda pair: abs(pair[0] - pair[1]), default=(-1, years[0]))


def clause_features(candidate: Candidate, parts: str, q: int, y: int) -> Iterator[str]:
    """`q` and `y` are `nearest_pair(parts)`."""
    if q < 0:
        return
    # A range or list of years has one role in its sentence, so it counts as one year.
    listed = next(match for match in _LISTED.finditer(parts, max(y - 9, 0)) if match.end() > y)
    first, extra = listed.start(), len(listed[0]) - 1
    words = ["^", *candidate.tokens[: first + 1], *candidate.tokens[listed.end() :], "$"]
    parts, q, y = f"^{parts[:first]}Y{parts[listed.end() :]}$", q + 1 - extra * (q > y), first + 1

    order = "qy" if q < y else "yq"
    between = parts[min(q, y) + 1 : max(q, y)]
    structure = _REPEATS.sub(r"\1", between.translate(_NOT_STRUCTURE))
    distance = _DISTANCES[min(len(between), len(_DISTANCES) - 1)]
    reach = f"{order} {min(distance // 2, 3)}"
    verbs, commas = min(len(_VERB.findall(between)), 3), min(between.count(","), 3)
    query_role, year_role, rival = _role(parts, q), _role(parts, y), _rival(parts, q, y)
    lead, follower = words[y - 1].lower(), words[y + 1].lower()
    has_verb = bool(_VERB.search(parts))

    yield f"distance {order} {distance}"
    yield f"distance and verbs {reach} {verbs}"
    yield f"structure {order} {structure[:5]}"
    yield f"structure at query {order} {structure[:2] if q < y else structure[-2:]}"
    yield f"structure at year {order} {structure[-2:] if q < y else structure[:2]}"
    yield f"verbs and commas {order} {verbs} {commas}"
    yield f"phrase {order} {_NOUN_PHRASE.sub('n', between)[:6]}"
    yield f"roles {order} {query_role} {year_role}"
    yield f"query's role {query_role} {reach}"
    yield f"year's role {year_role} {reach}"
    yield f"roles and verbs {query_role} {order} {verbs} {'p' in between or 'P' in between}"
    yield f"rival {order} {rival}"
    yield f"rival and role {rival} {query_role}"
    yield f"listed {extra > 0} {reach}"
    yield f"before year {order} {lead}"
    yield f"after year {follower}"
    yield f"around year {parts[max(y - 2, 0) : y + 2]}"
    yield f"before query {words[q - 1].lower()}"
    yield f"after query {words[q + 1].lower()}"
    yield f"around query {parts[q - 1 : q + 2]} {order}"
    yield f"query's clause {order} {_last_structure(parts[:q], 1)} {parts[q + 1 :].translate(_NOT_STRUCTURE)[:1]}"
    yield f"year's clause {order} {_last_structure(parts[:y], 2)}"
    yield f"speaker {order} {bool(_SPEAKS.search(parts))} {parts.count('Q') > 1}"
    yield f"brackets {_in_brackets(parts, q)} {_in_brackets(parts, y)}"
    yield f"form {has_verb} {parts[-2] in _CLOSING} {parts[y + 1] in '.$:)'}"
    yield f"date {candidate.mention.is_ahead} {candidate.mention.is_written_in(candidate.sentence)} {reach}"
    for part in dict.fromkeys(between):
        yield f"between {order} {part}"
    for at in range(min(q, y) + 1, max(q, y)):
        if parts[at] in "WRSCio:&,":
            yield f"link {words[at].lower()}"
            yield f"link {order} {parts[at : at + 2]}"


def _last_structure(parts: str, size: int) -> str:
    return parts.translate(_NOT_STRUCTURE)[-size:]


def _role(parts: str, at: int) -> str:
    """Where a word stands: in which kind of clause, before or after its verb, and heading its phrase or not."""
    before = parts[:at]
    opener = before.rstrip("dpnN0'-sobit\"PGVDQYO&C.")[-1:]
    is_main = not _VERB.search(before)
    after_verb = bool(_VERB.search(before, len(before.rstrip("dpnN0'-sobit\"PGVDQYO&C."))))
    governor = before.rstrip("dpnN0'-s")[-1:]
    return (
        f"{'main' if is_main else opener}{'+' * after_verb}{'/' * (governor in 'iot')}{'*' * (parts[at + 1] in 'nNs-')}"
    )


def _rival(parts: str, q: int, y: int) -> str:
    """How another year competes for the query."""
    if "O" not in parts:
        return "none"
    nearest = min(abs(at - q) for at in (parts.rfind("O", 0, q), parts.find("O", q)) if at >= 0)
    if "O" in parts[min(q, y) : max(q, y)]:
        return f"between {nearest <= 2}"
    return f"nearer {nearest <= 2}" if nearest < abs(y - q) else "farther"


def _in_brackets(parts: str, at: int) -> bool:
    return parts.rfind("(", 0, at) > parts.rfind(")", 0, at)
