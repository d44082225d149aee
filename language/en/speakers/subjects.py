"""Finding a verb's subject without a parser: before it, after it, or at the start of the sentence."""

import re
from collections.abc import Iterator

from .name_shapes import body_in, is_capitalised
from .phrases import NounPhrase, mention_in, person_ending
from .words import AHEAD, BETWEEN, BODIES, FORESEEING, PAPERS, ROLES, SAYING, SPOKESPEOPLE, lexicon

_BREAK = re.compile(r"[:;—–]| --? ")
_CLAUSE = re.compile(
    r"\b(?:that|and(?= (?:an?|the|other|he|she|it) )|but|when|while|after|because|although|though|if|whether|as|where"
    r"|which|what|how|since|than) "
)
_TIME = re.compile(
    r" (?:a (?:day|week|month|year)|in (?:an interview|a statement|\d{4}|[A-Z][a-z]+(?:ary|ber|ch|il|une|uly|ust)))$"
)
_NAME_FIRST = re.compile(r"(?:\S+ ){0,9}?(?:[A-Z]\S* )+|(?:But |And )?[Ss]?[Hh]e |The (?:\S+ ){1,2}")
_AFTER_ENDS = re.compile(
    r"[,;:\"—–]|\.$| (?:in|on|at|during|after|when|who|while|as|last|this|and the) (?![A-Z]\w+ [A-Z])"
)
_NEW_SUBJECT = frozenset("the a an he she it they one and but some his her its".split())
_LEADING = BETWEEN | set("in at after before during speaking asked however meanwhile while when".split())
_FINITE = (
    AHEAD
    | SAYING
    | FORESEEING
    | set("has had is was also took made gave went spoke met left came did does – — --".split())
)


def subject_after(words: list[str], *, is_sure: bool) -> NounPhrase | None:
    """The speaker that follows a verb. Unless it `is_sure` to have one, the words must soon end at a comma or stop."""
    text = " ".join(words)
    end = _AFTER_ENDS.search(text + "." * (not text.endswith(".")))
    phrase = text[: end.start()] if end else text
    mention = mention_in(phrase) if phrase and (is_sure or phrase.count(" ") < 10) else None
    if mention is None and is_sure and (opening := _NAME_FIRST.match(phrase + " ")):
        return mention_in(opening[0])
    apposition = text[end.end() :].partition(",")[0].strip() if end and end[0] == "," else ""
    return _with_apposition(mention, apposition)


def subject_before(text: str, *, is_participle: bool) -> tuple[NounPhrase | None, bool]:
    """The subject that ends a text, and whether it opens a clause of its own after a comma or a quotation."""
    pieces = text.split('"')
    own = _BREAK.split(pieces[-1])[-1].strip()
    if is_participle or own.endswith((" and", " but")) or own in ("and", "but"):
        return opening_subject(next((piece.strip(" ,") for piece in pieces if piece.strip(" ,")), "")), False
    parts = own.split(", ")
    if own.endswith((" who", " which")) and parts[-1] not in ("who", "which"):
        parts[-1] = parts[-1].rpartition(" ")[0]
    elif own.endswith(", who") and (person := person_ending(parts[-2].split()[-6:])):
        return person, False
    elif own.endswith((", who", ", which", ",")):
        parts = parts[:-1] if own[-1] != "," else [*parts[:-1], parts[-1][:-1]]
        return _among_appositions(parts), own[-1] == "," and (len(parts) > 2 or len(pieces) > 1)
    *earlier, subject = _CLAUSE.split(_TIME.sub("", parts[-1]))
    if subject.count(" ") >= 16 or (earlier and parts[-1].removesuffix(subject).endswith(("if ", "whether "))):
        return None, False
    if earlier or len(parts) == 1:
        return mention_in(subject), not earlier and len(pieces) > 1
    return _after_comma(parts[-2], subject), True


def _after_comma(before: str, subject: str) -> NounPhrase | None:
    mention = mention_in(subject)
    if subject in lexicon().places and " of " in before[-25:]:  # "Vane of Fort Worth, Texas"
        return None
    if " and Co" in subject and before.istitle() and " " not in before and before.lower() not in lexicon().common:
        return mention_in(f"{before} {subject}")  # "Penrose, Vane and Co"
    is_person = mention and (mention.form, mention.type) == ("name", "person")
    if subject[:1].islower() and not is_person and subject.split()[0] not in _NEW_SUBJECT and before.count(" ") < 4:
        described = mention_in(before)  # the comma that closes an apposition was left out
        if described and described.form == "name" and " " in described.words:
            return _with_apposition(described, subject)
    return mention


def _among_appositions(parts: list[str]) -> NounPhrase | None:
    """In "Ada Penrose, the engineer, said" and "the engineer, Ada Penrose, said", the name."""
    found = list(_noun_phrases(parts))
    names = [(at, mention) for at, mention in found if mention.form == "name"]
    people = [(at, mention) for at, mention in names if mention.type != "organization"]
    for at, mention in people[:1] or names[-1:] or found[-1:]:
        return _with_apposition(mention, parts[at + 1] if at < len(parts) - 1 else parts[at - 1] if at else "")
    return None


def _noun_phrases(parts: list[str]) -> Iterator[tuple[int, NounPhrase]]:
    """From the last part back, those that could be the subject and not its description."""
    for at in range(len(parts) - 1, max(len(parts) - 6, -1), -1):
        words = _CLAUSE.split(parts[at])[-1].split() if not parts[at].startswith(("wh", "as ")) else []
        if not words or len(words) > 12 or (mention := mention_in(" ".join(words))) is None:
            continue
        is_name, opens_small = mention.form == "name", words[0][0].islower()
        if at and at == len(parts) - 1:
            is_bare = mention.type != "organization" and all(is_capitalised(word) or len(word) < 4 for word in words)
            if not opens_small and len(words) > 1 and (is_bare or (is_name and mention.noun)):
                yield at, mention
        elif not (
            at and opens_small and ((words[0] != "the" and not mention.noun) or (is_name and words[0] in ("a", "an")))
        ):
            yield at, mention


def _with_apposition(mention: NounPhrase | None, apposition: str) -> NounPhrase | None:
    """A description gives way to a name beside it, and a name learns its type and its body from a description."""
    if mention is None or not apposition:
        return mention
    words, lower = apposition.split(), apposition.lower().split()
    if mention.form != "name":
        named = mention_in(apposition) if len(words) <= 4 else None
        return named if named and named.form == "name" and named.type != "organization" else mention
    if mention.type != "organization" and (
        not SPOKESPEOPLE.isdisjoint(lower) or "press secretary" in apposition.lower()
    ):
        return mention._replace(type="person", speaks_for=body_in([word for word in words if word.lower() != "press"]))
    if mention.type is None and (
        head := next((own for own in lower if own in ROLES or own in BODIES or own in PAPERS), None)
    ):
        return mention._replace(type="person" if head in ROLES else "organization")
    return mention


def opening_subject(text: str) -> NounPhrase | None:
    """The subject that opens a sentence, perhaps after one phrase such as "On Monday,"."""
    first, _, rest = text.partition('"')[0].removeprefix("When ").removeprefix("As ").partition(", ")
    is_led = rest and first.partition(" ")[0].lower() in _LEADING
    is_led = is_led or (rest and first.count(" ") < 2 and first.endswith("ly"))
    words = (rest.partition(", ")[0] if is_led else first).split(None, 10)[:10]
    end = next((at for at, word in enumerate(words) if word[0].islower()), 0)
    if end and words[end] not in BODIES and words[end].removesuffix("s") not in ROLES and words[end] != "and":
        named = mention_in(" ".join(words[:end]))
        if named and named.form == "name" and named.type != "organization" and not words[end - 1].endswith("'s"):
            return named
    for at, word in enumerate(words):
        if at and (word in _FINITE or (word.islower() and word.endswith(("ed", "izes")))):
            return mention_in(" ".join(words[:at]))
    is_heading = text[-1:].isalpha() and not end  # a name alone on its line
    return mention_in(" ".join(words)) if (rest or is_heading) and len(words) < 8 else None
