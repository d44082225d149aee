"""A sentence as phrases (文節), each tied by rule to the later phrase that it modifies.

A phrase's role is its particle's letter (see `words.py`), or for a predicate one of

    R modifies a noun   C continues (連用中止, て)   K closes its clause with が, ため and the like
    T is quoted with と   E ends the sentence

and otherwise S for a source (…によると), n for a bare noun and J for a modifier.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ...marked import Token

PREDICATES = "RCKTE"
CLAUSE_ENDS = "CKTE"
"""A topic, or anything set off by a comma, skips relative clauses to reach one of these."""

_PHRASE = re.compile(r"<*(?:J+|[nzN0sQYOXy\-<>]*(?:[Vvu][Vvuj]*(?:c[Vvu]+)*|j*))[wlgoidtfm'&cp>]*[,.>]*")
_COMPOUND_PARTICLE = re.compile(
    "に(?:[か掛]けて?|ついて|[お於](?:いて|ける)|対して?|対する|関して|関する|際して|よって|より|よる|伴[いう]"
    "|(?:わた|[渡亘])(?:り|って|る)|向け[てた]?)|として(?![いお])|という|を[も持]って"
)
_SOURCE = re.compile("によ(?:ると|れば|りますと)|(?:伝えた|報じた|報道した)ところ(?:では|によると)")
_CLAUSE_NOUNS = frozenset("ため 為 ほか 他 後 のち あと ところ うえ 上 結果 一方 際 もの 中 場合".split())


@dataclass
class Bunsetsu:
    first: int
    end: int
    """Positions among the words."""
    role: str
    ending: str
    """Its particles, as written."""
    has_comma: bool
    head: int = -1


def phrases_of(words: Sequence[Token]) -> list[Bunsetsu]:
    shape = _shape(words)
    spans = [match.span() for match in _PHRASE.finditer(shape) if match[0]]
    phrases = [_phrase(words, shape, *span) for span in spans]
    phrases = _with_clause_nouns_joined(words, phrases)
    _settle_by_neighbours(shape, phrases)
    _link(phrases)
    return phrases


def _shape(words: Sequence[Token]) -> str:
    """The words' parts of speech, where a title or aside belongs to its noun, and について is one particle."""
    pos_tags, depth = [], 0
    for word in words:
        depth += word.pos in "({"
        pos_tags.append("s" if depth or word.pos in ")}" else word.pos)
        depth -= word.pos in ")}" and depth > 0
    text, owners = "".join(word.text for word in words), [i for i, word in enumerate(words) for _ in word.text]
    for match in (*_COMPOUND_PARTICLE.finditer(text), *_SOURCE.finditer(text)):
        first, last = owners[match.start()], owners[match.end() - 1]
        if pos_tags[first] != "s":
            is_attributive = match[0][-1] in "るたう" and match.re is not _SOURCE
            pos_tags[first : last + 1] = ("'" if is_attributive else "p") * (last + 1 - first)
    return "".join(pos_tags)


def _phrase(words: Sequence[Token], shape: str, first: int, end: int) -> Bunsetsu:
    own = shape[first:end]
    core = own.rstrip(",.>")
    stem = core.rstrip("wlgoidtfm'&cp>")
    particles = core[len(stem) :].replace(">", "")
    ending = "".join(word.text for word in words[first + len(stem) : first + len(core)] if word.pos != ">")
    has_comma = "," in own[len(core) :]
    if _SOURCE.search(ending):
        role = "S"
    elif end == len(shape) or "." in own:
        role = "E"
    elif stem[-1:] in ("V", "v", "u"):
        role = _predicate_role(stem[-1], particles, ending)
    else:
        role = particles[-1:] or ("J" if stem[-1:] in ("J", "j") else "n")
    return Bunsetsu(first, end, role, ending, has_comma)


def _predicate_role(form: str, particles: str, ending: str) -> str:
    if not particles:
        return "R" if form == "V" else "C"
    if particles[0] == "'":
        return "R"
    if particles[0] == "t" or ending.startswith("として"):
        return "T"
    return "C" if ending in ("て", "で") else "K"


def _with_clause_nouns_joined(words: Sequence[Token], phrases: list[Bunsetsu]) -> list[Bunsetsu]:
    """In 遅れたため or 退いた後, the noun is only a conjunction."""
    joined: list[Bunsetsu] = []
    for phrase in phrases:
        noun = words[phrase.first].text
        if (
            joined
            and joined[-1].role == "R"
            and noun in _CLAUSE_NOUNS
            and phrase.end - phrase.first < 4
            and phrase.role not in "'t"
        ):
            role = "E" if phrase.role == "E" else "K"
            phrase = Bunsetsu(joined.pop().first, phrase.end, role, noun, phrase.has_comma)
        joined.append(phrase)
    return joined


def _settle_by_neighbours(shape: str, phrases: Sequence[Bunsetsu]) -> None:
    """A bare noun before a comma may be a predicate (本を出版、) or one of a list, and と may mean "and"."""
    for before, phrase, after in zip([None, *phrases], phrases, phrases[1:], strict=False):
        last = shape[phrase.first : phrase.end].rstrip(",>")[-1:]
        if phrase.role == "n" and phrase.has_comma and last not in "YOy":
            is_governed = before is not None and before.role in "goidfw" and not before.has_comma
            phrase.role = "C" if is_governed or (last == "z" and before is not None and before.role in "tpJ") else "&"
        elif phrase.ending == "と" and phrase.role == "t" and after.role not in PREDICATES + "J":
            phrase.role = "&"


def _link(phrases: Sequence[Bunsetsu]) -> None:
    predicate = clause_end = len(phrases) - 1
    for at in reversed(range(len(phrases) - 1)):
        phrase = phrases[at]
        if phrase.role == "S":
            phrase.head = len(phrases) - 1
        elif phrase.role in "R'&J" or (phrase.role == "n" and not phrase.has_comma):
            phrase.head = at + 1
        elif phrase.role in "wKE" or phrase.has_comma:
            phrase.head = clause_end
        else:
            phrase.head = predicate
        if phrase.role in PREDICATES:
            predicate = at
        if phrase.role in CLAUSE_ENDS and (phrase.has_comma or phrase.role != "C"):
            clause_end = at
