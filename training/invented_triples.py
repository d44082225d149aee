"""Made-up triples for what the corpora hold too seldom: two things with a year each, and dates that date no event."""

import random
from collections.abc import Iterator
from datetime import date

from chronoseek.core.records import Published
from chronoseek.retrieval.events.candidates import Quoted
from chronoseek.retrieval.events.triples import Triple, labelled_candidate

THINGS = """bridge tunnel railway airport stadium census election referendum treaty summit festival museum canal
    reactor pipeline exhibition tournament reservoir hospital university Olympics Expo Games""".split()
AMOUNTS = "emissions spending imports traffic output wages waste rents debt tariffs pollution staffing".split()
PLACES = "Norway Chile Kenya Ohio Leeds Acme Unesco Canada Vietnam Texas".split()
SUBJECTS = ("The city", "The government", "Norway", "The county", "It", "The ministry")
MONTHS = "January February March April June July August September October November December".split()
PAIRED = (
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
"""x is the year of a alone, and y of b."""
IDLE = (
    "{who} will cut {m} by {n} percent below {x} levels by {y}.",
    "{p} aims to reduce {m} {n} percent from {x} levels by {y}.",
    "By {y}, {p} is to hold {m} at its {x} level.",
    "{p} wants to double {m} by {y} from the {x} level.",
    "Under the plan, {m} would be {n} percent above the {x} baseline in {y}.",
    "{p} expects {m} to reach ${n} billion in {y}, in {x} dollars.",
    "{month} {n}, {x} at {clock} | {p} will have to deal with {m} in {y}.",
    "{month} {n}, {x} at {clock} | I doubt that {m} will matter much to {p}.",
    "Posted by a reader on {month} {n}, {x} {clock} What {p} needs is a plan for {m}.",
    "Updated {clock} ET, {month} {n}, {x} {p} is weighing new limits on {m}.",
    "{month} {n}, {x} {clock} EST - Rising {m} will strain {p} by {y}, officials say.",
    "Leeds: {p} Press, {x}.",
    'Lund, Ada ({x}), "Notes on {m} in {p}," Harbour Review, vol. {n}, pp. 1-{n}.',
    "{p} has had its worst year for {m} since the {a}, going back to {y}.",
)
"""x is a base for comparison, a page's time stamp or part of a reference. Only y dates m and p, and nothing dates a."""
EACH = 20
"""Sentences from each frame."""


def invented_triples() -> Iterator[Triple]:
    chance, published = random.Random(0), Published(date(2000, 6, 1))
    for frame in (PAIRED + IDLE) * EACH:
        ahead = chance.random() < 0.5
        (a, b), (x, y) = chance.sample(THINGS, 2), chance.sample(range(2001, 2040) if ahead else range(1900, 2000), 2)
        m, p = chance.choice(AMOUNTS), chance.choice(PLACES)
        if frame in IDLE:
            x, y = chance.randrange(1950, 2000), chance.randrange(2001, 2040)
        text = frame.format(
            who=chance.choice(SUBJECTS),
            did=chance.choice(("will open", "will hold", "expects") if ahead else ("opened", "held", "approved")),
            came=chance.choice(("will open", "is due") if ahead else ("opened", "was completed")),
            month=chance.choice(MONTHS),
            clock=f"{chance.randint(1, 12)}:{chance.randint(10, 59)} {chance.choice(('am', 'pm', 'p.m.', 'AM'))}",
            a=a,
            b=b,
            x=x,
            y=y,
            m=m,
            p=p,
            n=chance.randint(5, 28),
        )
        asked = ((a, x), (b, y)) if frame in PAIRED else ((m, y), (p, y), (a, None))
        for thing, own in asked:
            for year in (x, y) if thing in text else ():
                if candidate := labelled_candidate(Quoted(text, "", "en"), thing, year, published):
                    yield Triple(candidate, year == own)
