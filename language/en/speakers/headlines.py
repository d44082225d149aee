"""Who speaks in a headline. Where every word has a capital, only a short subject or a closing tag is believed."""

from ....core.records import Speaker
from .article_names import ArticleNames
from .cues import narration, source_of
from .phrases import NounPhrase, mention_in
from .words import PAPERS, ROLES

LONGEST_SUBJECT = 5
_VERBS = frozenset(
    "says say sees see foresees expects predicts forecasts warns warn vows pledges promises threatens announces".split()
)


def headline_speaker(title: str, text: str, names: ArticleNames) -> Speaker | None:
    words = title.split()
    in_capitals = sum(word[0].islower() for word in words) * 4 < len(words)
    mention = _in_capitals(narration(title).split()) if in_capitals else source_of(narration(title))
    if mention is None or mention.form != "name":
        return mention and Speaker(mention.words, "unnamed")
    if in_capitals:  # the text must show that these words are a name, and how it is spelt
        opening = text[:2000].replace("\n", " ")
        at = opening.lower().find(mention.words.lower())
        if (spelt := opening[at : at + len(mention.words)] if at >= 0 else "")[:1].isupper():
            mention = mention._replace(words=spelt)
        elif " " in mention.words:
            return None
    return names.speaker(mention)


def _in_capitals(words: list[str]) -> NounPhrase | None:
    at = next((at for at, word in enumerate(words) if word.lower() in _VERBS), 0)
    is_tag = at and words[at].lower() == "says" and words[at - 1][-1] in ',"'
    subject = words[at + 1 :] if is_tag else " ".join(words[:at]).rpartition(",")[2].rpartition(":")[2].split()
    if not 0 < len(subject) <= LONGEST_SUBJECT:
        return None
    subject = [word.title() if word.isupper() and len(word) > 4 else word for word in subject]
    if (noun := subject[-1].lower()) in PAPERS or noun.removesuffix("s") in ROLES:
        subject[-1] = noun
    return mention_in(" ".join(subject).replace("'S", "'s"))
