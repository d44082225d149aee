"""Which language an article is in.

Script and English function words settle nearly every article. A statistical model, slow to load, names the rest.
Doubt goes to English, since a headline or a table taken for a foreign language would lose its dates.
"""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import Any

from ..core.records import Article
from .names import NAMES
from .registry import DEFAULT, how_to_install, is_analysed, language_name, supported

SAMPLE = 400
"""Characters read at each of three places in a long text, so that an abstract or a quotation does not decide."""
ENGLISH_SHARE = 0.12
"""Of the words of English prose, about 0.3 are in `_ENGLISH`; of other languages' words, under 0.05."""
PROSE_WORDS = 8
"""So many different words in lower case are more than a headline or the labels of a table."""
FEWEST_SIGNS = 2
"""One foreign function word or accent is as likely to be part of a name."""
MARGIN = 1.5
"""How far the model must prefer another language to English, in log-odds per root of the text's length."""
KANA_SHARE = 0.05
"""Japanese prose is over half kana; Chinese has them only in names."""
CHINESE_SHARE = 0.08
"""With so many characters that today's Japanese does not use, text without kana is Chinese."""
LONGEST_HEADLINE = 30

_ENGLISH = frozenset(
    """the of and to that with from by at it its is was are were be been has have had will would could should not this
    these they their he his she her we our you who which what when how why said says after over about than more new
    but or for up out into vs mln pct dlrs cts""".split()
)
_ALSO_FOREIGN = frozenset("is was we had over at by will".split())
_FOREIGN = frozenset(
    """le la les des du et un une est au aux pour dans sur der die das und den dem ein eine ist im mit von für zu auf
    wird el los las del que por para una con il di della che dos não em het een van och att är og til på się nie yang
    dan ve bir de en""".split()
)
_LATIN_WORD = re.compile(r"[A-Za-zÀ-ÖØ-öø-ɏḀ-ỿ]{2,}")
_ADDRESS = re.compile(r"(?:https?://|www\.)[!-~]+")
_ASCII = bytes(range(128))
_KANA = re.compile("[ぁ-ゖァ-ヺｦ-ﾝ]")
_HAN = re.compile("[\u3400-\u9fff\uf900-\ufaff]")
_OTHER_SCRIPT = re.compile("[\u0370-\u1dff\u1f00-\u1fff가-힣]")
_SET_SOLID = re.compile("[A-Za-z0-9][ぁ-ヺ一-鿿]|[ぁ-ヺ一-鿿][A-Za-z0-9]")
_CHINESE = re.compile("[們這嗎的了是，國會學來與為對發經實將體點當從區關兩萬號黨說臺灣]")


def identify(article: Article) -> str:
    """An article's language, as an ISO 639-1 code."""
    return identify_text(f"{_sample(article.title)}\n{_sample(article.text)}")


def identify_text(text: str) -> str:
    text = _sample(text) if len(text) > 8 * SAMPLE else text
    if "/" in text or "www." in text:
        text = _ADDRESS.sub(" ", text)
    if not text.isascii() and (language := _by_script(text)):
        return language
    words = text.lower().split()
    if sum(map(_ENGLISH.__contains__, words)) >= ENGLISH_SHARE * len(words):
        return DEFAULT
    return _among_latin(_LATIN_WORD.findall(text))


def supported_language(text: str) -> str:
    """The supported language of a sentence that was analysed, however foreign its names make it look."""
    return code if (code := identify_text(text)) in supported() else DEFAULT


def analysed_language(text: str) -> str:
    """The language to read a sentence in: its own if that is analysed, or else the default."""
    return code if is_analysed(code := identify_text(text)) else DEFAULT


def unanalysed_remarks(texts: Iterable[str], plural: str) -> list[str]:
    """Why nothing can be found in some of a user's own texts, such as "claims"."""
    counts = Counter(code for code in map(identify_text, texts) if not is_analysed(code))
    return [
        f"{language_name(code)} is not analysed here, and is the language of {count:,} of the {plural}."
        + f" {how_to_install(code)}." * (code in supported())
        for code, count in sorted(counts.items())
    ]


def _sample(text: str) -> str:
    if len(text) <= 3 * SAMPLE:
        return text
    return " ".join(text[start : start + SAMPLE] for start in (0, len(text) // 3, 2 * len(text) // 3))


def _by_script(text: str) -> str | None:
    """The language that a text's script shows, or None if most of it is in Latin letters."""
    wide = text.encode("utf-8", "ignore").translate(None, _ASCII).decode()
    kana, han, other = _KANA.findall(wide), _HAN.findall(wide), _OTHER_SCRIPT.findall(wide)
    if not (kana or han or other):
        return None
    latin = sum(map(_weight, _LATIN_WORD.findall(text)))
    if len(other) > len(kana) + len(han):
        return _likeliest(_LATIN_WORD.sub("", text))[0] if len(other) > 2 * latin else None
    # English sets a quoted word off with spaces or brackets, while Japanese runs straight on from a Latin name.
    if len(kana) + len(han) + 3 * len(_SET_SOLID.findall(text)) <= latin:
        return None
    return "ja" if len(kana) > KANA_SHARE * len(han) or _are_kanji(han, text) else "zh"


def _weight(word: str) -> float:
    """How many Japanese characters a Latin word outweighs. Names count little: every language borrows them."""
    if word.islower():
        return 6 if word in _ENGLISH else 3
    return 2 if word.lower() in _ENGLISH else 0.75


def _are_kanji(han: list[str], text: str) -> bool:
    """Whether characters that come with no kana are a Japanese headline or list, and not Chinese."""
    signs = [sign for sign in _CHINESE.findall(text) if sign not in "的了" or len(han) > LONGEST_HEADLINE]
    simplified = [character for character in han if not character.encode("cp932", "ignore")]
    return len(signs) + len(simplified) < CHINESE_SHARE * len(han)


def _among_latin(words: list[str]) -> str:
    distinct = {word.lower() for word in words}
    english = distinct & _ENGLISH
    foreign = len(distinct & _FOREIGN) + sum(not word.isascii() for word in distinct)
    is_prose = len({word for word in words if word.islower()}) >= PROSE_WORDS * (1 + 2 * len(english))
    has_signs = foreign - len(english - _ALSO_FOREIGN) >= FEWEST_SIGNS
    if not (has_signs or is_prose):
        return DEFAULT
    text = " ".join(words).lower()
    language, margin = _likeliest(text)
    # In capitals, a row of foreign names looks like a foreign sentence.
    needed = MARGIN if has_signs and any(word.islower() for word in words) else 2 * MARGIN
    return language if margin >= needed * len(text) ** 0.5 else DEFAULT


def _likeliest(text: str) -> tuple[str, float]:
    """The model's choice, and its log-odds against English."""
    ranked = _model().rank(text)
    language, score = next(entry for entry in ranked if entry[0] in NAMES)
    return language, score - dict(ranked)[DEFAULT]


@cache
def _model() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)
