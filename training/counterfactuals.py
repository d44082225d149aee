"""Made-up training sentences for what the corpora seldom show: a future gone by, "is to", and boilerplate."""

import random
import re
from collections.abc import Iterable, Iterator

from examples import DetectorExample

from chronoseek.language.tokens import DATE_MARKS

FUTURE, PAST = DATE_MARKS["future"], DATE_MARKS["past"]
BACKSHIFT = {
    "will": "would",
    "is": "was",
    "are": "were",
    "has": "had",
    "have": "had",
    "plans": "had planned",
    "hopes": "had hoped",
    "expects": "had expected",
    "aims": "had aimed",
    "intends": "had intended",
    "predicts": "predicted",
    "says": "said",
    "may": "might",
}
OPENINGS = (
    *[""] * 4,
    f"In {PAST} he promised that ",
    f"Back in {PAST} , experts predicted that ",
    f"{PAST} , the company said ",
    "At the time it was thought that ",
    f"They had forecast in {PAST} that ",
)
_ONE_CLAUSE = re.compile(
    rf"\b(?:will|would|(?:is|are|was|were) (?:\w+ )?(?:expected|due|scheduled|set|slated|to)"
    r"|(?:plans|hopes|expects|aims|intends) to)"
    rf"\b[^,;\"“”]{{0,70}}{FUTURE}"
)
_CUE = re.compile(r"\b(?:will|would|could|may|might|expect\w*|plan\w*|hop\w+|likely|scheduled|due|set|slated)\b|['’]ll")

_PLAIN_WILL = re.compile(r"(?<!\bI)(?<!\b[Ww]e)(?<!\byou) will (?!not)")
INSTEAD_OF_WILL = ("is to", "is to", "are to", "is about to", "is poised to", "shall")

PIECES = ("story", "article", "post", "page", "report", "transcript", "copy", "material", "column", "blog", "video")
OFFERS = ("our newsletter", "our daily email", "the morning newsletter", "free updates", "a subscription")
NOTICES = (
    "This {piece} will be updated{when}.",
    "This {piece} may be updated{when}.",
    "We will update this {piece}{when}.",
    "We'll be updating this {piece}{when}.",
    "This is a developing {piece} and will be updated{when}.",
    "This {piece} may not be reproduced or redistributed without permission.",
    "This {piece} may contain errors and may not be in its final form.",
    "This {piece} will resume after the advertisement.",
    "Sign up for {offer} and you will get the best of our reporting in your inbox.",
    "Subscribe to {offer} and we'll send you the top stories every morning.",
    "By signing up for {offer} you agree to receive email, and you may unsubscribe at any time.",
    "You will receive {offer} in your inbox soon.",
    "Your email address will not be published.",
    "Comments will be moderated and may be edited before they appear on this {piece}.",
    "Click here and the {piece} will open in a new window.",
    "We may earn a commission if you buy through links in this {piece}.",
    "This {piece} uses cookies, which will be stored in your browser.",
    "Your subscription will help us to keep this {piece} free for all readers.",
)
WHENS = (
    "",
    "",
    " as more information becomes available",
    " as we learn more",
    " throughout the day",
    " if they respond",
)


def futures_gone_by(examples: Iterable[DetectorExample]) -> Iterator[DetectorExample]:
    """A dated prediction put in the past tense is still one; with its date past as well, it is not."""
    choose = random.Random(0).choice
    for example in examples:
        text = " ".join(example.masked.split())
        is_simple = text.count(FUTURE) == 1 and len(_CUE.findall(text)) <= 1 and len(text) < 200
        if example.target > 0.7 and is_simple and not example.is_headline and _ONE_CLAUSE.search(text):
            text = re.sub(r"\w+", lambda word: BACKSHIFT.get(word[0], word[0]), text)
            opening = choose(OPENINGS)
            reported = opening + text[0].lower() + text[1:] if opening else text
            yield DetectorExample(text, False, 0.85, 0.25)
            yield DetectorExample(reported.replace(FUTURE, PAST), False, 0, 1)


def already_in_effect(examples: Iterable[DetectorExample]) -> Iterator[DetectorExample]:
    """A change that is "effective" from a future date is ahead; one effective today or earlier is not."""
    for example in examples:
        text = " ".join(example.masked.split())
        if f"effective {FUTURE}" in text and text.count(FUTURE) == 1 and not _CUE.search(text):
            for mark in (DATE_MARKS["present"], PAST):
                yield DetectorExample(text.replace(FUTURE, mark), example.is_headline, 0, 1)


def other_futures(examples: Iterable[DetectorExample]) -> Iterator[DetectorExample]:
    """British and older papers write "is to open" where these corpora write "will open"."""
    choose = random.Random(0).choice
    for example in examples:
        text = example.masked
        if example.weight == 1 and example.kind and len(_CUE.findall(text)) == 1 and _PLAIN_WILL.search(text):
            yield example._replace(masked=text.replace(" will ", f" {choose(INSTEAD_OF_WILL)} "), weight=0.4)


def boilerplate() -> Iterator[DetectorExample]:
    choose = random.Random(0).choice
    for notice in NOTICES * 12:
        yield DetectorExample(
            notice.format(piece=choose(PIECES), offer=choose(OFFERS), when=choose(WHENS)), False, 0, 1
        )
