"""TREC run and qrels files."""

from collections.abc import Iterator, Mapping, Sequence
from math import isfinite
from pathlib import Path
from urllib.parse import quote_plus

from ...core.errors import InputError
from ...files.input_file import READ_ERRORS, InputFile

RUN_LAYOUT = "topic Q0 id rank score name"
QRELS_LAYOUT = "topic 0 id relevance"
HIGHEST_GRADE = 1000
"""trec_eval keeps a counter for every grade up to the highest."""


def topic_id(topic: str) -> str:
    """The query without white space, as in a URL, so that it does not depend on its place in a list."""
    return quote_plus(topic)


def run_lines(run: Mapping[str, Sequence[str]], name: str) -> Iterator[str]:
    """A run in TREC's format. Scores count down to 1, as evaluators would break ties their own way."""
    for topic, ids in run.items():
        for rank, identifier in enumerate(ids, 1):
            yield f"{topic_id(topic)} Q0 {identifier} {rank} {len(ids) + 1 - rank} {name}\n"


def qrels_lines(qrels: Mapping[str, Mapping[str, int]]) -> Iterator[str]:
    for topic, grades in qrels.items():
        yield from (f"{topic_id(topic)} 0 {identifier} {grade}\n" for identifier, grade in grades.items())


def read_run(path: Path) -> dict[str, dict[str, float]]:
    """Scores by topic and id. An empty file is a run that found nothing."""
    run: dict[str, dict[str, float]] = {}
    for where, (topic, _, identifier, _, score, _) in _records(path, RUN_LAYOUT):
        if identifier in run.setdefault(topic, {}):
            raise InputError(f"{where}: {identifier} is ranked twice for {topic}. Keep one run in a file.")
        run[topic][identifier] = _number(where, score)
    return run


def read_qrels(path: Path) -> dict[str, dict[str, int]]:
    qrels: dict[str, dict[str, int]] = {}
    for where, (topic, _, identifier, written) in _records(path, QRELS_LAYOUT):
        grade = _number(where, written)
        if not grade.is_integer() or abs(grade) > HIGHEST_GRADE:
            raise InputError(f'{where}: the relevance "{written}" is not a whole number up to {HIGHEST_GRADE}.')
        if qrels.setdefault(topic, {}).setdefault(identifier, int(grade)) != grade:
            raise InputError(f"{where}: {identifier} has another relevance for {topic} further up. Keep one.")
    if not qrels:
        raise InputError(f'{path} holds no judgments. Write each as "{QRELS_LAYOUT}".')
    return qrels


def _records(path: Path, layout: str) -> Iterator[tuple[str, list[str]]]:
    file = InputFile(path)
    try:
        for number, line in enumerate(file.lines("utf-8-sig"), 1):
            where, parts = f"{file.name}, line {number}", line.split()
            if not parts:
                continue
            if len(parts) != len(layout.split()) or not "".join(parts).isprintable():
                raise InputError(f'{where}: not of the form "{layout}", in UTF-8.')
            yield where, parts
    except READ_ERRORS as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or error}.") from error


def _number(where: str, written: str) -> float:
    try:
        if isfinite(number := float(written)):
            return number
    except ValueError:
        pass
    raise InputError(f'{where}: "{written}" is not a number.')
