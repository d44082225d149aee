"""Close reading through the archive's cache. spaCy and the entailment model load only for what the cache lacks."""

from collections.abc import Sequence
from operator import attrgetter
from pathlib import Path

from ...core.threads import in_background
from ...index.cache import cached, version_of
from ...language.cores import Core, Dating, Entailment, EventDate, NoCore, Wording
from ...language.en.reading.parsing import parsed_ahead
from ...language.registry import DEFAULT, model_file, submodule
from ...language.schedules import Foreseen, Scheduling

LANGUAGE = DEFAULT
"""The one language that is read closely. Claims in others get leads and no verdict."""
MODELS = model_file(LANGUAGE, "")
CODE = MODELS.parent / "reading"

_sentence = attrgetter("text", "is_headline")


def cores(root: Path, wordings: Sequence[Wording]) -> list[Core | NoCore]:
    def restated(missing: list[Wording]) -> list[Core | NoCore]:
        from ...language.en.reading.entailment import shipped_model
        from ...language.en.reading.restating import restate

        with in_background(shipped_model):  # it is needed next, and loads while spaCy does
            return list(map(restate, parsed_ahead(missing, _sentence)))

    known = cached(root, version_of(CODE, MODELS / "parser"), wordings, restated)
    return [NoCore(*fields) if len(fields) == 1 else Core(*fields) for fields in known]


def schedulings(root: Path, sentences: Sequence[tuple[str, Wording]]) -> list[list[Scheduling]]:
    """For each language and sentence."""

    def read(missing: list[tuple[str, Wording]]) -> list[list[Scheduling]]:
        close = parsed_ahead([wording for code, wording in missing if code == LANGUAGE], _sentence)
        return [
            submodule(code, "reading.schedules").schedulings(next(close))
            if code == LANGUAGE
            else submodule(code, "schedules").schedulings(wording)
            for code, wording in missing
        ]

    version = version_of(CODE, MODELS / "parser", *sorted(CODE.parents[1].glob("*/schedules.py")))
    known = cached(root, f"schedulings {version}", sentences, read)
    return [[Scheduling(Foreseen(*event), *rest) for event, *rest in own] for own in known]


def entailments(root: Path, pairs: Sequence[tuple[str, str]]) -> list[Entailment]:
    """For each core's fact and later sentence."""

    def read(missing: list[tuple[str, str]]) -> list[Entailment]:
        from ...language.en.reading.entailment import shipped_model

        return shipped_model().read(missing)

    version = version_of(CODE / "entailment.py", CODE / "parsing.py", MODELS / "entailment.onnx")
    return [Entailment(*chances) for chances in cached(root, version, pairs, read)]


def event_dates(root: Path, reports: Sequence[Dating]) -> list[EventDate | None]:
    def dated(missing: list[Dating]) -> list[EventDate | None]:
        from ...language.en.reading.event_dates import event_date

        return list(map(event_date, parsed_ahead(missing, attrgetter("sentence", "is_headline"))))

    return [
        fields and EventDate(*fields) for fields in cached(root, version_of(CODE, MODELS / "parser"), reports, dated)
    ]
