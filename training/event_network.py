"""Train the default English event filter: python training/event_network.py DATA FOLDER

Needs torch and transformers, which Chronoseek itself does not. FOLDER keeps the parses.
"""

import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from event_labels import labelled
from event_teaching import Lesson, Teacher, unlabelled
from invented_triples import invented_triples
from sentence_network import PRETRAINED_WIDTH, pretrained
from sklearn.metrics import roc_auc_score
from sources import is_held_out
from torch import nn
from torch.nn import functional

from chronoseek.language.en.events.network import (
    CLASSES,
    SITUATIONS,
    UNIT,
    EventNetwork,
    situations,
    spelling_and_class,
)
from chronoseek.language.en.events.words import read
from chronoseek.language.marked import Marks
from chronoseek.retrieval.events.filter import margins
from chronoseek.retrieval.events.training import scores
from chronoseek.retrieval.events.triples import Triple

WORDS, COMMON_WORDS = 16_000, 1_500
"""The common words also learn vectors of their own."""
WIDTH, STATE, HIDDEN = 48, 48, 64
EPOCHS, BATCH = 3, 96
TAUGHT_WEIGHT = 0.25
"""Of one of the teacher's answers, where a label weighs 1."""
STRICTNESS = 0.4
"""The log-odds above which a candidate is an event. Three labels in four are events, and a false one harms more."""


class TaughtSentence(NamedTuple):
    words: list[str]
    classes: list[int]
    questions: np.ndarray
    """A row for each: the query's position, the year's and their situation."""
    targets: list[float]
    weight: float


def examples(lessons: Sequence[Lesson], weight: float) -> list[TaughtSentence]:
    """A lesson with one target for several places is asked about the one nearest the year."""
    marked, found = read([lesson.sentence for lesson in lessons], Marks.of([lesson.marks for lesson in lessons])), []
    known = list(map(spelling_and_class, marked.vocabulary))
    for i, (lesson, shape) in enumerate(zip(lessons, marked.shapes, strict=True)):
        if "Q" in shape:
            q, y = (np.array([at for at, pos in enumerate(shape) if pos == mark]) for mark in "QY")
            q = q if len(lesson.targets) > 1 else marked.pairs[0][i : i + 1]
            y = y[abs(q[:, None] - y).argmin(1)]
            words, classes = zip(
                *(known[n] for n in marked.ids[marked.offsets[i] : marked.offsets[i + 1]]), strict=True
            )
            questions = np.column_stack([q, y, situations(q, y, np.array(lesson.is_ahead))])
            found.append(TaughtSentence(list(words), list(classes), questions, lesson.targets, weight))
    return found


class TrainableEventNetwork(nn.Module):
    def __init__(self, words: Sequence[str]) -> None:
        super().__init__()
        self.words, self.vectors = words, functional.pad(pretrained(words), (0, 0, 1, 0))
        self.projection = nn.Linear(PRETRAINED_WIDTH, WIDTH, bias=False)
        self.own = nn.Parameter(torch.zeros(COMMON_WORDS, WIDTH))
        self.classes = nn.Parameter(0.3 * torch.randn(len(CLASSES), WIDTH))
        self.readers = nn.ModuleList(nn.GRU(WIDTH, STATE) for _ in range(2))
        self.hidden, self.output = nn.Linear(4 * STATE + WIDTH, HIDDEN, bias=False), nn.Linear(HIDDEN, 1)
        self.situations = nn.Parameter(torch.zeros(SITUATIONS, HIDDEN))

    def word_vectors(self, rows: torch.Tensor) -> torch.Tensor:
        return 0.6 * self.projection(self.vectors[rows]) + functional.embedding(rows * (rows < COMMON_WORDS), self.own)

    def forward(
        self, rows: torch.Tensor, classes: torch.Tensor, last: torch.Tensor, asked: torch.Tensor
    ) -> torch.Tensor:
        """`rows` and `classes` have a column for each sentence. A row of `asked` begins with its sentence's column."""
        distinct, places = (rows * (torch.rand(rows.shape) > 0.05)).unique(return_inverse=True)
        tokens = functional.embedding(places, self.word_vectors(distinct)) + functional.embedding(classes, self.classes)
        tokens = tokens * functional.dropout(torch.ones(len(last), WIDTH), 0.1)
        mirrored = tokens.gather(0, (last - torch.arange(len(rows))[:, None]).clamp(0)[..., None].expand_as(tokens))
        forward, backward = (
            functional.pad(reader(own)[0], (0, 0, 0, 0, 1, 0))
            for reader, own in zip(self.readers, (tokens, mirrored), strict=True)
        )
        i, q, y, situation = asked.T
        seen = (forward[q, i], backward[last[i] - q, i], forward[y + 1, i], backward[last[i] - y + 1, i], tokens[q, i])
        hidden = self.hidden(functional.dropout(torch.cat(seen, 1), 0.1)) + self.situations[situation]
        return self.output(hidden.relu())[:, 0]

    @torch.no_grad()
    def rounded(self) -> EventNetwork:
        def both(name: str) -> torch.Tensor:
            return torch.stack([getattr(reader, f"{name}_l0").t() for reader in self.readers])

        arrays = (
            *(self.word_vectors(torch.arange(len(self.vectors))), self.classes),
            *map(both, ("weight_ih", "bias_ih", "weight_hh", "bias_hh")),
            *(self.hidden.weight.T, self.situations, torch.cat([self.output.weight[0], self.output.bias - STRICTNESS])),
        )
        return EventNetwork(self.words, *(((array / UNIT).round() * UNIT).numpy() for array in arrays))


def tensors(batch: Sequence[TaughtSentence], rows: dict[str, int]) -> tuple[torch.Tensor, ...]:
    def padded(each: Sequence[Sequence[int]]) -> torch.Tensor:
        return nn.utils.rnn.pad_sequence([torch.tensor(own) for own in each])

    asked = np.vstack([np.insert(example.questions, 0, i, 1) for i, example in enumerate(batch)])
    return (
        padded([[rows.get(word, 0) for word in example.words] for example in batch]),
        padded([example.classes for example in batch]),
        torch.tensor([len(example.words) - 1 for example in batch]),
        torch.from_numpy(asked),
        torch.tensor([target for example in batch for target in example.targets]),
        torch.tensor([example.weight for example in batch for _ in example.targets]),
    )


def fit(train: Sequence[TaughtSentence]) -> EventNetwork:
    torch.manual_seed(0)
    uses, chance = Counter(word for example in train for word in example.words if word), np.random.default_rng(0)
    model = TrainableEventNetwork([word for word, _ in uses.most_common(WORDS)])
    rows = {word: row for row, word in enumerate(model.words, 1)}
    ordered = sorted((train[i] for i in chance.permutation(len(train))), key=lambda example: len(example.words))
    batches = [tensors(ordered[at : at + BATCH], rows) for at in range(0, len(ordered), BATCH)]
    steps = [batches[i] for _ in range(EPOCHS) for i in chance.permutation(len(batches))]
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 1e-2, len(steps), pct_start=0.1, anneal_strategy="linear")
    for *inputs, targets, weights in steps:
        optimizer.zero_grad()
        loss = functional.binary_cross_entropy_with_logits(model(*inputs), targets, weights, reduction="sum")
        (loss / BATCH).backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1)
        optimizer.step()
        schedule.step()
    return model.rounded()


def report(name: str, held_out: Sequence[Triple], said: np.ndarray) -> None:
    labels = [triple.label for triple in held_out]
    print(scores(name, labels, (said > 0).tolist()), f"ROC area {roc_auc_score(labels, said.clip(-99)):.3f}")


def prepared(data: Path, folder: Path) -> tuple[list[TaughtSentence], list[Triple]]:
    """The examples to learn from, and the triples that are held out."""
    placed = list(labelled(data, "en"))
    own, held_out = ([triple for place, _, triple in placed if is_held_out(place) == held] for held in (False, True))
    teacher = Teacher([*own, *(invented := list(invented_triples()))], folder)
    said = teacher.probabilities([triple.candidate for triple in held_out])
    report("teacher", held_out, np.log(said / (1 - said)) - STRICTNESS)
    distinct = {(c.sentence, c.year): c for c in (*(triple.candidate for triple in own), *unlabelled(data))}
    labels = [Lesson(c.sentence, c.marks, c.mention.is_ahead, [float(label)]) for c, label in (*own, *invented)]
    taught = examples(teacher.lessons(list(distinct.values())), TAUGHT_WEIGHT)
    print(f"{len(labels):,} labels, and {sum(len(e.targets) for e in taught):,} answers on {len(taught):,} sentences")
    return 2 * examples(labels, 1) + taught, held_out


def main(data: Path, folder: Path) -> None:
    train, held_out = prepared(data, folder)
    fit(train).save()
    report("network", held_out, margins([triple.candidate for triple in held_out]))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
