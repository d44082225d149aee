"""What a later sentence has in common with a claim, as the numbers that the evidence model weighs."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence, Set
from itertools import pairwise
from math import fsum, log1p

from ...language.statements import Standing, Statement
from .shortlist import Question, Report

Features = dict[str, float]

STRENGTH: dict[Standing, float] = {"fact": 4, "present": 3, "noun": 2, "unreal": 1, "denied": -1}
CROWD_DAYS = 2
_OF_ARTICLE = ("core", "done to them", "undone to them", "foreseen again", "dates target")
ON_TOPIC = 0.35
"""The share of a claim's weight that a sentence needs to count as being about it."""


class Comparison:
    """One claim against its candidate reports."""

    def __init__(self, question: Question) -> None:
        self.question = question
        claim = self.claim = question.statement
        acts = claim.acts
        self.subject, self.object = claim.subject(), claim.object()
        self.act = set() if claim.act is None else {claim.lemmas[claim.act]}
        self.other_acts = {claim.lemmas[at] for at in claim.foreseen} - self.act
        done, self.contrary = acts.related(next(iter(self.act), ""))
        self.done = done - self.act
        self.undoing = acts.lemmas(acts.undoing) - claim.terms
        self.actor, self.pairs = claim.actor(), _pairs(claim)
        self._headlines: dict[str, Features] = {}
        self.core = self.subject | self.object | self.act or claim.terms
        self.wins = acts.lemma(acts.winning) in done
        self.is_contest = self.wins or acts.lemma(acts.losing) in done
        if claim.denies:  # "will not close" is contradicted by a closing
            self.act, self.done, self.contrary, self.undoing = set(), self.contrary, done | self.act, frozenset()

    def features(self, reports: Sequence[Report], likeness: Sequence[float]) -> list[Features]:
        rows = [
            dict(self._alone(report)) | {"article likeness": alike}
            for report, alike in zip(reports, likeness, strict=True)
        ]
        on_topic = [(report, row) for report, row in zip(reports, rows, strict=True) if row["core"] >= ON_TOPIC]
        by_article: dict[str, list[Features]] = defaultdict(list)
        for report, row in zip(reports, rows, strict=True):
            by_article[report.key].append(row)
        best, about_claim = max((row["core"] for row in rows), default=0), dict(self._about_claim())
        for report, row in zip(reports, rows, strict=True):
            row |= dict(_among(report, on_topic), **about_claim, **{"core against best": row["core"] - best})
            row["sentences on topic"] = len(on_topic)
            row |= {f"article's {name}": max(other[name] for other in by_article[report.key]) for name in _OF_ARTICLE}
        return rows

    def _about_claim(self) -> Iterator[tuple[str, float]]:
        """A vague claim is seldom settled, however like it a report is."""
        claim, rarity = self.claim, self.question.rarity
        yield "claim has an act", bool(self.act)
        yield "claim denies", self.claim.denies
        # Where few articles name the actor, any later one is likely to be about the same thing.
        for name, terms in (("actor", self.actor), ("core", self.core), ("subject", self.subject)):
            yield f"articles on the {name}", log1p(min((self.question.articles[term] for term in terms), default=0))
        yield "claim's act is known", bool(self.done)
        yield "claim's hedges", claim.manner.hedges
        yield "claim's length", len(claim.terms)
        yield "claim's rarest name", max((rarity[term] for term in claim.names), default=0)
        yield "claim's core weight", fsum(rarity[term] for term in self.core)
        yield "claim in its headline", self._share(self.core, self.question.title_terms)
        yield "claim is quoted", claim.manner.is_quoted

    def _share(self, wanted: frozenset[str], found: Collection[str]) -> float:
        """By rarity; -1 where nothing is wanted."""
        if not wanted:
            return -1
        weight = self.question.rarity.__getitem__
        # fsum is exact, so the order of a set cannot change a feature.
        return (
            round(fsum(map(weight, shared)) / fsum(map(weight, wanted)), 4)
            if (shared := wanted.intersection(found))
            else 0
        )

    def _alone(self, report: Report) -> Iterator[tuple[str, float]]:
        claim, said = self.claim, report.statement
        rarity, with_title = self.question.rarity, said.terms | report.headline.terms
        for name, wanted in (
            ("all", claim.terms),
            ("core", self.core),
            ("subject", self.subject),
            ("object", self.object),
            ("names", claim.names),
        ):
            yield name, self._share(wanted, said.terms)
            yield f"{name} with headline", self._share(wanted, with_title)
        yield "claim's headline", self._share(self.question.title_terms, said.terms)
        yield "both headlines", self._share(self.question.title_terms, with_title)
        yield "shared weight", fsum(rarity[term] for term in claim.terms & said.terms)
        yield "rarest shared", max((rarity[term] for term in claim.terms & said.terms), default=0)
        yield "rarest name missing", max((rarity[term] for term in claim.names - with_title), default=0)
        yield "rarest core missing", max((rarity[term] for term in self.core - with_title), default=0)
        yield "share of report", len(claim.terms & said.terms) / max(len(said.terms), 1)
        yield "new names", len(said.names - claim.terms - self.question.title_terms)
        yield "shared pairs", len(self.pairs & _pairs(said))
        yield "actor", self._share(self.actor, said.terms)
        yield "named actor missing", bool(self.actor & claim.names) and self.actor.isdisjoint(with_title)
        yield "actor with headline", self._share(self.actor, with_title)
        parties = [self._share(party, with_title) for party in (self.subject, self.object) if party]
        yield "both parties", (both := min(parties, default=0))
        yield from (found := dict(self._acts(said))).items()
        yield "done to them", both * (max(found["act"], found["act done"]) == STRENGTH["fact"])
        yield "undone to them", both * (max(found["contrary"], found["undoing"]) >= STRENGTH["present"])
        for name, kinds in (("plainly done", ("act", "act done")), ("plainly undone", ("contrary", "undoing"))):
            is_plain = any(found[kind] == STRENGTH["fact"] and found[f"actor before {kind}"] > 0 for kind in kinds)
            yield name, is_plain * (1 + self._share(self.object, with_title) if self.object else 1.5)
        yield "foreseen again", both * (found["act"] == STRENGTH["unreal"])
        if report.key not in self._headlines:
            self._headlines[report.key] = dict(self._acts(report.headline))
        headline = self._headlines[report.key]
        yield from ((f"headline's {name}", headline[name]) for name in ("act", "act done", "contrary", "undoing"))
        yield "headline looks ahead", len(report.headline.foreseen)
        yield from self._times(report)
        yield "prediction", report.sentence.score
        yield "position", report.position
        yield "is headline", said.is_headline
        yield "is quoted", said.manner.is_quoted
        yield "length", len(said.words)

    def _acts(self, said: Statement) -> Iterator[tuple[str, float]]:
        """How each kind of act word is put forward, and whether it has the claim's subject and object."""
        acts = said.acts
        kinds: dict[str, Set[str]] = {
            "act": self.act,
            "act done": self.done,
            "other act": self.other_acts,
            "contrary": self.contrary if self.claim.denies else self.contrary - self.claim.terms,
            "undoing": self.undoing,
            "completing": acts.lemmas(acts.completing) - self.claim.terms,
        }
        if self.is_contest and (beating := acts.lemmas(acts.beating) & said.terms):
            at = next(at for at, term in enumerate(said.lemmas) if term in beating)
            is_winner = self.actor.isdisjoint(said.lemmas[:at]) == said.is_suffered(at)
            agrees = (is_winner == self.wins) != self.claim.denies
            kinds |= {name: kinds[name] - beating for name in ("act", "act done", "contrary")}
            kinds["act done" if agrees else "contrary"] |= beating
        for name, words in kinds.items():
            places = [at for at, term in enumerate(said.lemmas) if term in words] if words & said.terms else []
            strength, at = max(((STRENGTH[said.standing(at)], -at) for at in places), default=(0, 0))
            yield name, strength
            if name not in ("other act", "completing"):
                sides = said.sides(-at) if places else None
                yield f"subject before {name}", self._share(self.subject, sides.subject) if sides else -2
                yield f"actor before {name}", self._share(self.actor, sides.actor) if sides else -2
                yield f"actor after {name}", self._share(self.actor, sides.sufferer) if sides else -2
                yield f"object after {name}", self._share(self.object, sides.object) if sides else -2
        yield "phrase undoing", said.manner.calls_off
        yield "past verbs", said.manner.past_verbs
        yield "foreseen verbs", len(said.foreseen)

    def _times(self, report: Report) -> Iterator[tuple[str, float]]:
        claim = self.question.claim
        target, made = claim.target, claim.published.last_day
        dated = [(t.period, t.direction) for t in report.sentence.times if t.period and t.role == "content"]
        yield "days later", log1p((report.first_day - made).days)
        yield (
            "dates since",
            any(made < p.last_day and p.first_day <= report.last_day and d != "future" for p, d in dated),
        )
        yield "dates before claim", any(p.last_day <= made for p, _ in dated)
        yield "dates ahead", any(d == "future" for _, d in dated)
        yield "dates target", -1 if target is None else any(p.overlaps(target) and d != "future" for p, d in dated)
        yield "target days", -1 if target is None else log1p((target.last_day - target.first_day).days)
        yield "days before target", -1 if target is None else log1p(max((target.first_day - report.first_day).days, 0))
        yield "days after target", -1 if target is None else log1p(max((report.first_day - target.last_day).days, 0))


def _pairs(statement: Statement) -> set[tuple[str, str]]:
    terms = [term for term in statement.lemmas if term]
    return set(pairwise(terms))


def _among(report: Report, on_topic: Sequence[tuple[Report, Features]]) -> Iterator[tuple[str, float]]:
    """An event has taken place when forecasts of it stop and reports of it begin."""
    counts = dict.fromkeys(
        ("forecasts before", "forecasts same day", "forecasts after", "facts before", "facts around"), 0
    )
    for other, row in on_topic:
        days = (other.first_day - report.first_day).days
        if other.sentence.prediction and row["act"] < STRENGTH["fact"]:
            counts["forecasts before" if days < 0 else "forecasts after" if days else "forecasts same day"] += days < 60
        elif max(row["act"], row["act done"]) == STRENGTH["fact"] and other.key != report.key and days <= CROWD_DAYS:
            counts["facts before" if days < -CROWD_DAYS else "facts around"] += 1
    return iter(counts.items())
