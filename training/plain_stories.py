"""Made-up stories in the form of labels/stories.txt, for the plainest case: one thing, one act, one outcome."""

import random
from collections.abc import Iterator
from datetime import date, timedelta

PLACES = "Arden Bexcombe Calder Dunmere Elsworth Farrow Glenby Hexley Irwell Jarrow Kelby Lydden Morwick".split()
THINGS = "museum hospital tunnel railway airport school canal factory theatre pier college market mine".split()
# The act foreseen, its report, and the contrary.
ACTS = (
    ("open", "opened", "was cancelled"),
    ("open", "was opened", "was abandoned"),
    ("reopen", "reopened", "was demolished"),
    ("close", "closed", "was reprieved and the closure cancelled"),
    ("be completed", "was completed", "was scrapped"),
    ("be finished", "was completed", "was shelved"),
    ("be built", "opened", "was scrapped"),
    ("be sold", "was sold", "was withdrawn from sale"),
    ("be approved", "was approved", "was rejected"),
)
CLAIMS = (
    "The {it} will {act}{when}.",
    "The {it} is expected to {act}{when}, officials said.",
    "The new {it} is due to {act}{when}.",
)
REPORTS = (
    "The {it} {done} yesterday.",
    "The {it} {done} on Monday, the council said.",
    "The {it} {done} today.",
    "The {it} finally {done} last week after long argument.",
    "Officials confirmed that the {it} {done} this morning.",
)
NO_NEWS = (
    "The {it} is still expected to {act}.",
    "Nobody knows whether the {it} will {act}.",
    "The {it} was discussed by the council yesterday.",
    "Residents said the {it} should {act} soon.",
    "The {other} {done} yesterday.",
    "The {twin} {done} on Monday.",
    "The council denied yesterday that the {it} {undone}.",
)
STORIES = 130


def plain_stories() -> Iterator[str]:
    chance = random.Random(0)
    for n in range(1000, 1000 + STORIES):
        (place, elsewhere), (thing, other) = chance.sample(PLACES, 2), chance.sample(THINGS, 2)
        act, done, undone = chance.choice(ACTS)
        day = date(chance.randrange(1900, 2010), 1, 1) + timedelta(chance.randrange(365))
        when = chance.choice(("", " next year", f" in {day.year + chance.randrange(1, 5)}", f" by {day.year + 3}"))
        words = {"it": f"{place} {thing}", "other": f"{place} {other}", "twin": f"{elsewhere} {thing}"}
        words |= {"act": act, "when": when, "done": done, "undone": undone}
        titles = ("", "", f"{place} {thing}", "Local news")
        yield f"# {day} | {chance.choice(titles)}"
        yield f"P{n} {chance.choice(CLAIMS).format(**words)}"
        day += timedelta(chance.randrange(20, 300))
        yield f"# {day} | "
        yield f"- {chance.choice(NO_NEWS).format(**words)}"
        if ending := chance.choice("HHHCC ").strip():
            yield f"# {day + timedelta(chance.randrange(30, 2000))} | {chance.choice(titles)}"
            yield f"{ending}{n} {chance.choice(REPORTS).format(**words | {'done': done if ending == 'H' else undone})}"
