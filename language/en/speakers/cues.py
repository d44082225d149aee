"""The verbs of saying in one sentence, their subjects, and which of them owns what is foreseen."""

import re
from collections.abc import Iterator

from .phrases import Mention, body_in, is_capitalised, mention_in
from .words import BETWEEN, BODIES, FORESEEING, PAPERS, PREDICTIONS, REPORTING, ROLES, SAYING, SPOKESPEOPLE, lexicon

LONGEST = 1200
"""Characters that are read. A longer sentence is a table or a list."""
_HOPEFUL = frozenset("confident optimistic hopeful convinced".split())
_CUES = SAYING | FORESEEING | REPORTING | {"according", "According"} | _HOPEFUL
_MARKED = frozenset(verb + mark for verb in _CUES for mark in ("", ",", ".", "..", ":", ";"))
_ANY_CUE = _MARKED | PREDICTIONS
_AHEAD = frozenset(
    "will would could may might should won't shall going likely unlikely expected expects plans scheduled".split()
)
_PASSIVE = frozenset("is are was were be been being get got to the a an its his her their as".split())
_QUOTED = re.compile(r'“[^”"]*(?:[”"]|$)|^[^“]*”|(?<![^\s(])"(?=\S)[^"]*(?:"|$)|^[^"]*\S"')
_ASIDE = re.compile(
    r" ?\([^()]{1,60}\)| <[A-Z0-9.]{1,12}(?: [A-Z])?>|, [RDI]-[\w. ]{2,14},|[<>\[\]]"
    r"|(?<=[a-z]{3})[A-Z][^.]{20,500}? MORE\b|,(?= (?:Inc|Ltd|Jr)\b)"
)
"""The fifth kind is a list of links that a site pasted after a name."""
_BREAK = re.compile(r"[:;—–]| --? ")
_CLAUSE = re.compile(r"\b(?:that|and(?= (?:an?|the|other|he|she|it) )|but|when|while|after|because|although|though|if|whether|as|where|which|what|how|since|than) ")
_TIME = re.compile(r" (?:a (?:day|week|month|year)|in (?:an interview|a statement|\d{4}|[A-Z][a-z]+(?:ary|ber|ch|il|une|uly|ust)))$")
_NEW_SUBJECT = frozenset("the a an he she it they one and but some his her its".split())
_NAME_FIRST = re.compile(r"(?:\S+ ){0,9}?(?:[A-Z]\S* )+|(?:But |And )?[Ss]?[Hh]e |The (?:\S+ ){1,2}")
_AFTER_ENDS = re.compile(r"[,;:\"—–]|\.$| (?:in|on|at|during|after|when|who|while|as|last|this|and the) (?![A-Z]\w+ [A-Z])")


def has_cue(sentence: str) -> bool:
    return not _ANY_CUE.isdisjoint(sentence.split()) or ",” " in sentence or '," ' in sentence


def narration(sentence: str) -> str:
    """The writer's own words on one line, with a quotation mark alone in place of each quotation."""
    text = sentence[:LONGEST].replace('"s ', "'s ").replace("''", '"')
    if '"' in text or "”" in text or "“" in text:
        unquoted = _QUOTED.sub(lambda quote: ' " ' if quote[0].count(" ") > 2 or "," in quote[0][-2:] else " so ", text)
        is_unclosed = text[0] in '"“' and text[-1] == "." and len(unquoted) == 3
        text = text[1:] if is_unclosed and text.endswith(" said.") else unquoted
    text = " ".join(text.split()).replace("’", "'").replace(" ,", ",")
    return _ASIDE.sub("", text) if any(mark in text for mark in ("(", "<", "[", "-", "MORE", ", Inc", ", Jr")) else text


def source_of(text: str) -> Mention | None:
    """Who is credited with what a `narration` foresees or quotes."""
    words = text.split()
    cues = [at for at, word in enumerate(words) if word in _ANY_CUE]
    if not cues:
        return _tag(text)
    ahead = [at for at, word in enumerate(words) if word in _AHEAD or word == '"'] or [len(words)]
    best, best_rank = None, 0
    for at in cues:
        if found := _credited(words, at):
            mention, is_tag = found
            governs = at <= ahead[-1] or words[at].startswith(("predict", "forecast", "project", "expect"))
            # "Traders said the bank predicts" is the bank's, but "Penrose said she expects" stays with Penrose.
            is_nearer = at <= ahead[0] and mention.form == "name" and words[at].startswith(_FORECASTING)
            rank = 4 if is_nearer else 3 if at <= ahead[0] else 2 if is_tag else int(governs)
            if words[at].rstrip(".,:;") in FORESEEING and mention.form != "name":
                rank = min(rank, 1)
            if best and best.form != "name" and mention.form == "name" and is_tag and at > ahead[0]:
                rank = 4
            if rank > best_rank:
                best, best_rank = mention, rank
    return best


def _tag(text: str) -> Mention | None:
    """Whatever its verb, a short clause after a quotation names who is quoted."""
    tag = _TAG.fullmatch(text)
    return mention_in(tag[1]) if tag else None


_TAG = re.compile(r'" (s?he|(?:[A-Z]\S+ ){0,3}[A-Z]\S+) [a-z]+(?:ed|s)\b.*')
_FORECASTING = ("predict", "forecast", "project", "estimat")


def _credited(words: list[str], at: int) -> tuple[Mention, bool] | None:
    """A cue's speaker, and whether the cue is a tag that follows or interrupts what was said."""
    verb = words[at].rstrip(".,:;").lower()
    following = words[at + 1] if at + 1 < len(words) else ""
    if verb == "according":
        mention = _after(words[at + 2 : at + 22], whole=True)
        return (mention, True) if mention else None
    if verb in PREDICTIONS and (mention := _owner(words[max(at - 8, 0) : at], words[at + 1 : at + 4])):
        return mention, False
    if verb in PREDICTIONS and following == "that" and at > 2 and words[at - 1] in ("a", "an") and words[at - 2].endswith("ing"):
        return (mention, False) if (mention := _main_subject(" ".join(words[:at]))) else None
    if verb not in _CUES or following == "by":
        return None
    end = at - (verb in _HOPEFUL and words[at - 1] in ("is", "was", "remains", "remained"))
    if verb in _HOPEFUL and end == at:
        return None
    while end and (words[end - 1].lower() in BETWEEN or _is_adverb(words[end - 1])):
        end -= 1
    previous = words[end - 1] if end else '"'
    if verb in REPORTING:
        if previous[-1] != "," and (previous in ("for", "of") or (following != "that" and verb != "saying")):
            return None
    elif previous in _PASSIVE:
        return None
    is_closed = words[at][-1] in ".,;" or not following
    is_weak = verb in FORESEEING
    if verb in ("continued", "added", "responded", "replied", "concluded") and not is_closed and '"' not in words:
        is_weak = True
    if previous[-1] in ',"' and end == at and not is_closed and verb not in REPORTING and verb not in ("told", "tells"):
        is_inverted = previous == '"' or (following != "that" and _AHEAD.isdisjoint(words[at:]) and '"' not in words[at:])
        mention = _after(words[at + 1 : at + 21], whole=previous == '"') if is_inverted else None
        if mention and (mention.form == "name" or previous == '"' or mention.type == "unnamed"):
            return mention, True
    mention, is_clause = _before(" ".join(words[:end]), is_participle=verb in REPORTING)
    if mention is None or (mention.form == "description" and mention.type is None and verb not in ("said", "told", "says")):
        return None
    if (is_weak and not _foresees(mention, verb, words[at + 1 :])):
        return None
    if mention.type is None and mention.form == "name":
        if following in ("he", "she", "his", "her"):
            mention = mention._replace(type="person")
        elif following == "its" or (following == "it" and not _OWN_ACTS.isdisjoint(words[at + 2 : at + 3])):
            mention = mention._replace(type="organization", noun="it")
    return mention, is_clause and (is_closed or '"' in words[max(end - 5, 0) : end] or following[0].isupper() or following in _TAG_GOES_ON or verb == "told")


def _owner(before: list[str], after: list[str]) -> Mention | None:
    """Whose forecast it is, in "the bank's latest forecast of" and "the Acme analysis that"."""
    owner = next((at for at in (-1, -2, -3) if -at <= len(before) and before[at].endswith("'s")), None)
    if owner is None:
        is_owned = "that" in after[:1] and before and before[-1].isupper()
        return mention_in(before[-1]) if is_owned else None
    if {"of", "that", "for", "is", "to"}.isdisjoint([word for word in after if word not in BETWEEN][:1]):
        return None
    phrase = " ".join(before[: len(before) + owner + 1])[:-2]
    return mention_in(body) if (body := body_in(phrase.split())) and phrase.endswith(body) else mention_in(" ".join(phrase.split()[-2:]))


_OWN_ACTS = frozenset("plans expects intends has had agreed signed completed filed".split())
"""After "said it", they show a body speaking of itself."""
_TAG_GOES_ON = frozenset("in on at today yesterday last this during after earlier of when here".split())


_LOOKING_BACK = frozenset("found finds continued responded notes showed shows".split())


def _is_adverb(word: str) -> bool:
    return word.endswith("ly") and word.islower() and word not in ("ally", "family", "supply", "assembly")


def _foresees(mention: Mention, verb: str, after: list[str]) -> bool:
    """Whether a doubtful verb is one of saying: "the bank projects a rise", but not "the Kessland projects will"."""
    if verb in ("added", "concluded") and (after[:1] == ["that"] or mention.words == "it"):
        return True
    if mention.words in ("people", "they", "many", "some") or (mention.type == "organization" and mention.form == "description"):
        return False
    if verb.endswith("ed") and mention.form == "name" and after[:1] in (["in"], ["on"]) and "that" in after:
        return True
    if after and after[0] in _AHEAD | {"of", "for", "is", "are", "was", "were", "in", "to", "on"}:
        return after[0] == "to" and verb.startswith(("expect", "promis", "vow", "pledg", "threat"))
    return verb not in _LOOKING_BACK or not _AHEAD.isdisjoint(after) or not after


def _after(words: list[str], *, whole: bool) -> Mention | None:
    """The speaker that follows a cue. Unless the cue is sure to have one, the words must end at a comma or stop."""
    text = " ".join(words)
    end = _AFTER_ENDS.search(text + "." * (not text.endswith(".")))
    phrase = text[: end.start()] if end else text
    mention = mention_in(phrase) if phrase and (whole or len(phrase.split()) <= 10) else None
    if mention is None and whole and (opening := _NAME_FIRST.match(phrase + " ")):
        return mention_in(opening[0])
    apposition = text[end.end() :].partition(",")[0].strip() if end and end[0] == "," else ""
    return _with_apposition(mention, apposition)


def _before(text: str, *, is_participle: bool) -> tuple[Mention | None, bool]:
    """The subject that ends a text, and whether it opens a clause of its own after a comma or a quotation."""
    pieces = text.split('"')
    own = _BREAK.split(pieces[-1])[-1].strip()
    if is_participle or own.endswith((" and", " but")) or own in ("and", "but"):
        return _main_subject(next((piece for piece in pieces if piece.strip(" ,")), "")), False
    parts = [part.strip() for part in own.split(", ")]
    if own.endswith((" who", " which")):
        parts[-1] = parts[-1].rpartition(" ")[0]
    elif parts[-1] in ("who", "which") and len(parts) > 1:
        del parts[-1]
    elif own.endswith(","):
        return _before_apposition([*parts[:-1], parts[-1][:-1]]), len(parts) > 2 or len(pieces) > 1
    *earlier, subject = _CLAUSE.split(_TIME.sub("", parts[-1]))
    is_supposed = earlier and parts[-1].removesuffix(subject).endswith(("if ", "whether "))
    mention = mention_in(subject) if subject.count(" ") < 16 and not is_supposed else None
    if subject in lexicon().places and len(parts) > 1 and " of " in parts[-2][-25:]:  # "Vane of Fort Worth, Texas"
        return None, False
    if len(parts) > 1 and not earlier and subject[:1].islower() and not (mention and mention.type == "person" and mention.form == "name"):
        described = mention_in(parts[-2]) if parts[-2].count(" ") < 4 else None  # the closing comma was left out
        if described and described.form == "name" and " " in described.words and subject.split()[0] not in _NEW_SUBJECT:
            return _with_apposition(described, subject), True
    if mention and mention.form == "name" and len(parts) > 1 and not earlier and _is_list_end(parts[-2], subject):
        mention = mention_in(f"{parts[-2].rpartition(' ')[2]} {subject}")
    return mention, not earlier and (len(parts) > 1 or len(pieces) > 1)


def _is_list_end(before: str, subject: str) -> bool:
    """As in "Penrose, Vane and Co", where a comma stands inside a firm's name."""
    return before.istitle() and " " not in before and before.lower() not in lexicon().common and " and Co" in subject


def _before_apposition(parts: list[str]) -> Mention | None:
    """In "Ada Penrose, the engineer, said" and "the engineer, Ada Penrose, said", the name."""
    found = list(_appositions(parts))
    names = [(at, mention) for at, mention in found if mention.form == "name"]
    people = [(at, mention) for at, mention in names if mention.type != "organization"]
    for at, mention in people[:1] or names[-1:] or found[-1:]:
        if at < len(parts) - 1:
            return _with_apposition(mention, parts[at + 1])
        return _with_apposition(mention, parts[at - 1]) if at else mention
    return None


def _appositions(parts: list[str]) -> Iterator[tuple[int, Mention]]:
    """From the last part back, those that are bare noun phrases."""
    for at in range(len(parts) - 1, max(len(parts) - 6, -1), -1):
        words = _CLAUSE.split(parts[at])[-1].split() if not parts[at].startswith(("wh", "as ")) else []
        if not words or len(words) > 12 or (mention := mention_in(" ".join(words))) is None:
            continue
        is_bare = all(is_capitalised(word) or len(word) < 4 for word in words) and words[0][0].isupper()
        is_aside = at > 0 and words[0][0].islower() and words[0] not in ("the", "said") and not mention.noun
        is_titled = mention.form == "name" and mention.noun and " " in mention.words and words[0][0].isupper()
        if at == len(parts) - 1 and at and not is_titled and not (is_bare and mention.type != "organization" and len(words) > 1):
            continue
        if not is_aside and not (mention.form == "name" and words[0] in ("a", "an") and at):
            yield at, mention


def _with_apposition(mention: Mention | None, apposition: str) -> Mention | None:
    if mention is None or not apposition:
        return mention
    words = apposition.split()
    if mention.form != "name":
        named = mention_in(apposition) if len(words) <= 4 else None
        return named if named and named.form == "name" and named.type != "organization" else mention
    lower = apposition.lower().split()
    if mention.type != "organization" and (not SPOKESPEOPLE.isdisjoint(lower) or "press secretary" in apposition.lower()):
        return mention._replace(type="person", speaks_for=body_in([w for w in words if w.lower() != "press"]))
    if mention.type is None and (head := next((w for w in lower if w in ROLES or w in BODIES | PAPERS), None)):
        return mention._replace(type="person" if head in ROLES else "organization")
    return mention


def _main_subject(text: str) -> Mention | None:
    """The subject that opens a sentence, perhaps after one phrase such as "On Monday,"."""
    first, _, rest = text.strip(" ,").partition(", ")
    is_led = rest and (lead := first.partition(" ")[0].lower()) and (lead in _LEADING or lead in BETWEEN)
    words = (rest.partition(", ")[0] if is_led else first).split()
    end = next((at for at, word in enumerate(words) if word[0].islower()), 0)
    if end and words[end] not in BODIES and words[end].removesuffix("s") not in ROLES and words[end] != "and":
        named = mention_in(" ".join(words[:end]))
        if named and named.form == "name" and named.type != "organization" and not words[end - 1].endswith("'s"):
            return named
    for at, word in enumerate(words[:10]):
        if at and (word in ("–", "—", "--")) or at and word.islower() and (word.endswith(("ed", "izes")) or word in _FINITE or word in _CUES):
            return mention_in(" ".join(words[:at]))
    return mention_in(" ".join(words)) if rest and len(words) < 8 else None


_LEADING = frozenset("in on at after before during already speaking asked however meanwhile still earlier later while when".split())
_FINITE = _AHEAD | set("has had is was also took made gave went spoke met left came did does".split())


def opening_subject(text: str) -> Mention | None:
    """The subject of a sentence's main clause, if it is plain to see."""
    opening = text.partition('"')[0].removeprefix("When ").removeprefix("As ")
    return _main_subject(opening) if opening[:1].isalpha() else None


def headline_source(title: str) -> Mention | None:
    """Where every word has a capital, only a short subject or a closing tag is believed."""
    words = narration(title).split()
    for at, word in enumerate(words):
        if (verb := word.lower()) in _HEADLINE_VERBS:
            before = " ".join(words[:at]).rpartition(",")[2].rpartition(":")[2].split()
            is_inverted = verb == "says" and at and words[at - 1][-1] in ',"'
            subject = words[at + 1 :] if is_inverted else before
            return _headline_subject(subject) if 0 < len(subject) <= 5 else None
    return None


_HEADLINE_VERBS = frozenset("says say sees see foresees expects predicts forecasts warns warn vows pledges promises threatens announces".split())


def _headline_subject(words: list[str]) -> Mention | None:
    words = [word.title() if word.isupper() and len(word) > 4 else word for word in words]
    if words[-1].lower() in PAPERS or words[-1].lower().removesuffix("s") in ROLES:
        words[-1] = words[-1].lower()
    return mention_in(" ".join(words).replace("'S", "'s"))
