"""Made-up triples for the case that motivates the filter: two things and two years in one sentence."""

import random
from collections.abc import Iterator
from datetime import date

from chronoseek.core.records import Published
from chronoseek.retrieval.events.candidates import Quoted
from chronoseek.retrieval.events.triples import Triple, labelled_candidate

THINGS = """bridge tunnel railway airport stadium census election referendum treaty summit festival museum canal
    reactor pipeline exhibition tournament reservoir hospital university""".split()
SUBJECTS = ("The city", "The government", "Norway", "The county", "It", "The ministry")
FRAMES = (
    "{who} {did} the {a} in {x} and the {b} in {y}.",
    "{who} {did} a new {a} by {x} and a second {b} by {y}.",
    "{who} {did} the {a} in {x}, the {b} in {y} and little else.",
    "{who} {did} the {x} {a} and the {y} {b}.",
    "{who} {did} plans for the {x} {a} and {y} {b}.",
    "The {a} {came} in {x} and the {b} in {y}.",
    "The {a} {came} in {x}, but the {b} not until {y}.",
    "The {a} {came} in {x}, followed by the {b} in {y}.",
    "The {a}, which {came} in {x}, is older than the {b} of {y}.",
    "In {x} the {a} {came}, and in {y} the {b} {came}.",
)
SENTENCES = 150


def coordinations() -> Iterator[Triple]:
    chance, published = random.Random(0), Published(date(2000, 6, 1))
    for i in range(SENTENCES):
        ahead = chance.random() < 0.5
        (a, b), (x, y) = chance.sample(THINGS, 2), chance.sample(range(2001, 2040) if ahead else range(1900, 2000), 2)
        did = chance.choice(("will open", "will hold", "expects") if ahead else ("opened", "held", "approved"))
        came = chance.choice(("will open", "is due") if ahead else ("opened", "was completed"))
        text = FRAMES[i % len(FRAMES)].format(who=chance.choice(SUBJECTS), did=did, came=came, a=a, b=b, x=x, y=y)
        for thing, year, label in ((a, x, True), (a, y, False), (b, x, False), (b, y, True)):
            if candidate := labelled_candidate(Quoted(text, "", "en"), thing, year, published):
                yield Triple(candidate, label)
