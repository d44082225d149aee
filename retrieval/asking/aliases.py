"""Other names that the archive itself gives a thing: its initials, what follows "known as", or a form in brackets."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator

from ...index.analyzer import index_terms
from ...index.cjk import has_run
from ...language.en.questions import FUNCTION_WORDS
from ..query.syntax import And, parse
from .counting import Counts

SENTENCES_READ = 200
FEWEST_SENTENCES = 2
"""That say "known as". Initials prove themselves."""

_NAME = r"[A-Z][\w-]*(?: (?:(?:of|and|for|on|the|of the) )?[A-Z][\w-]*)*"
_KNOWN_AS = r",? (?:which is |or )?(?:(?:also|better|otherwise|often|\w+ly|more \w+ly) )?(?:known as|dubbed|nicknamed) "
_CUES = parse('"known as" OR dubbed OR nicknamed')
_UNSPACED = "[一-鿿ァ-ヺー・]{2,}|[A-Z]{2,6}"
_BRACKETS = re.compile(rf"({_UNSPACED}) ?\((?:以下、?|略称:?|通称:?)?({_UNSPACED})\)")


def aliases(name: str, sentences: Counts) -> list[str]:
    """Of a name in lower case, the most often given first."""
    phrase, terms = parse(f'"{name}"'), index_terms(name)
    found: Counter[str] = Counter()
    if has_run(name) or (name.isalpha() and len(name) <= 6):
        for text in sentences.texts(phrase, SENTENCES_READ):
            found.update(dict.fromkeys(_abbreviated(name, unicodedata.normalize("NFKC", text)), FEWEST_SENTENCES))
    elif len(short := _initials(name)) > 1 and short.lower() not in FUNCTION_WORDS:
        found[short] = sentences(parse(f'"{name} {short}"')) * (FEWEST_SENTENCES if len(short) > 2 else 1)
    if sentences(said := And((phrase, _CUES))):
        own = rf"(?i:{re.escape(name)})"
        patterns = (
            rf"({_NAME}){_KNOWN_AS}(?:the )?[\"“]?{own}\b",
            rf"\b{own}{_KNOWN_AS}(?:the )?[\"“]?({_NAME}|\w+(?=[,.”\"]))",
        )
        texts = [" ".join(text.split()) for text in sentences.texts(said, SENTENCES_READ)]
        found.update(other.removeprefix("The ") for text in texts for p in patterns for other in re.findall(p, text))
    least = max(FEWEST_SENTENCES, max(found.values(), default=0) / 4)
    return sorted((o for o, n in found.items() if n >= least and index_terms(o) != terms), key=lambda o: (-found[o], o))


def _abbreviated(name: str, text: str) -> Iterator[str]:
    """What the sentence shows to be the long or the short form of the name."""
    for long, short in _BRACKETS.findall(text) if has_run(text) else ():
        is_short_form = long.isascii() != short.isascii() or (long[0] == short[0] and len(short) < len(long))
        if is_short_form and name in (long.lower(), short.lower()):
            yield short if name == long.lower() else long
    for words in map(str.split, re.findall(_NAME, " ".join(text.split())) if name.upper() in text else ()):
        endings = (" ".join(words[at:]) for at in range(len(words) - 1) if words[at].lower() not in FUNCTION_WORDS)
        yield from (ending for ending in endings if _initials(ending) == name.upper() and name.upper() not in ending)


def _initials(name: str) -> str:
    return "".join(word[0] for word in re.split("[ -]+", name) if word and word.lower() not in FUNCTION_WORDS).upper()
