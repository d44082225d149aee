"""Following a Japanese prediction to its speaker through its article: 同社, and a surname to the full name."""

import re
from collections.abc import Sequence

from ....core.records import Article, Speaker, SpeakerType
from ...interface import Located
from ..words import split_words
from .names import has_title, is_body
from .speakers import is_attributed, speaker

LOOKED_BACK = 6
"""Sentences searched for what 同社 stands for."""
MOST_USES = 20
_SAME = re.compile(r"(?:^|[、。」])同([社省庁党氏])(?:は|では|によると|によれば)")


class JaAttribution:
    """Call it with the position of a sentence."""

    def __init__(self, article: Article, sentences: Sequence[Located]) -> None:
        self._article, self._sentences = article, sentences

    def __call__(self, at: int) -> Speaker | None:
        if found := self._stated(at):
            return found
        if (same := _SAME.search(words := self._words(at))) and is_attributed(words):
            earlier = (
                found for before in range(at - 1, max(at - LOOKED_BACK, -1), -1) if (found := self._stated(before))
            )
            if (last := next(earlier, None)) and (last.type == "person") == (same[1] == "氏"):
                return last if same[1] in "社氏" or last.name.endswith(same[1]) else None
        return None

    def _words(self, at: int) -> str:
        sentence = self._sentences[at]
        return (self._article.text if sentence.field == "text" else self._article.title)[sentence.start : sentence.end]

    def _stated(self, at: int) -> Speaker | None:
        if not (name := speaker(words := self._words(at))):
            return None
        kind = _type_of(name, words)
        if kind != "person":
            return Speaker(name, kind)
        full = _full_name(name, self._article.text)
        return Speaker(full, kind, surname if (surname := _surname(full)) != full else None)


def _type_of(name: str, sentence: str) -> SpeakerType:
    start = sentence.find(name)
    words = split_words(sentence[start : start + len(name) + 12])
    own = [word for word in words if word.end <= len(name)]
    nouns = next((at for at, word in enumerate(words) if at >= len(own) and word.pos == "助詞"), len(words))
    is_titled = any(has_title(words[len(own) : end]) for end in range(len(own) + 1, nouns + 1))
    is_personal = len(own) > 1 and all(word.tag[2] == "人名" or word.text == "・" for word in own)
    return "person" if (is_titled or is_personal) and not is_body(name) else "organization"


def _surname(name: str) -> str:
    if len(parts := re.split("[・=＝]", name)) > 1:
        return parts[-1]
    words = split_words(name)
    return words[0].text if len(words) > 1 and words[-1].tag[2] == "人名" else name


def _full_name(surname: str, text: str) -> str:
    """A given name follows a Japanese surname, and comes before a foreign one. Of two that fit, neither is taken."""
    names = set(
        re.findall(rf"(?<![ァ-ー・])(?:[ァ-ヺーA-Z]{{1,12}}[・=＝]){{1,3}}{re.escape(surname)}(?![ァ-ー])", text)
    )
    for use in list(re.finditer(rf"{re.escape(surname)}(?=[一-龯ぁ-ゖ])", text))[:MOST_USES]:
        words = split_words(text[use.start() : use.end() + 8])
        if len(words) > 1 and words[0].text == surname and words[1].tag[2:4] == ("人名", "名"):
            names.add(surname + words[1].text)
    return names.pop() if len(names) == 1 else surname
