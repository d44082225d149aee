"""Fitting the detector's network. Needs torch and transformers, which Chronoseek itself does not."""

from collections.abc import Sequence

import numpy as np
import torch
from examples import DetectorExample
from huggingface_hub import hf_hub_download
from safetensors import safe_open
from tokenizers import Tokenizer
from torch import nn
from torch.nn import functional

from chronoseek.language.detection import KINDS
from chronoseek.language.evidence import BITS, Evidence, hashed
from chronoseek.language.network import ACTIVATION_UNIT, DILATIONS, WEIGHT_UNIT, SentenceNetwork, batches

BASE = "cross-encoder/nli-deberta-v3-xsmall"
"""Its word vectors are the start, so that a word seen seldom is read like its synonyms."""
PRETRAINED_WIDTH = 160
WIDTH = 48
WORDS = 24_000
COMMON_WORDS = 2_000
"""These also learn vectors of their own."""
EPOCHS = 7
BATCH = 96
KIND_WEIGHT = 0.6


def pretrained(words: Sequence[str]) -> torch.Tensor:
    """The leading principal components of each word's mean piece, whitened."""
    tokenizer = Tokenizer.from_file(hf_hub_download(BASE, "tokenizer.json"))
    with safe_open(hf_hub_download(BASE, "model.safetensors"), "pt") as file:
        table = file.get_tensor("deberta.embeddings.word_embeddings.weight").float()
    pieces = [tokenizer.encode(word, add_special_tokens=False).ids or [0] for word in words]
    vectors = torch.stack([table[ids].mean(0) for ids in pieces])
    vectors -= vectors.mean(0)
    variances, axes = torch.linalg.eigh(vectors.T @ vectors)
    whitened = vectors @ (axes / variances.clamp(1e-6).sqrt())[:, -PRETRAINED_WIDTH:]
    return functional.normalize(whitened) * PRETRAINED_WIDTH**0.5


class TrainableNetwork(nn.Module):
    def __init__(self, vectors: torch.Tensor, forms: int, classes: int) -> None:
        super().__init__()
        self.vectors = functional.pad(vectors, (0, 0, 1, 0))
        self.projection = nn.Linear(PRETRAINED_WIDTH, WIDTH, bias=False)
        self.own = nn.Parameter(torch.zeros(COMMON_WORDS, WIDTH))
        self.forms = nn.Parameter(torch.zeros(forms, WIDTH))
        self.classes = nn.Parameter(0.3 * torch.randn(classes, WIDTH))
        self.convolutions = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH) for _ in DILATIONS)
        self.hidden, self.output = nn.Linear(WIDTH, 2 * WIDTH), nn.Linear(2 * WIDTH, 1 + len(KINDS))

    def words(self, rows: torch.Tensor) -> torch.Tensor:
        return 0.6 * self.projection(self.vectors[rows]) + functional.embedding(rows * (rows < COMMON_WORDS), self.own)

    def forward(
        self, rows: torch.Tensor, tags: torch.Tensor, form: torch.Tensor, is_token: torch.Tensor
    ) -> torch.Tensor:
        distinct, places = (rows * (torch.rand(rows.shape) > 0.06)).unique(return_inverse=True)
        state = functional.embedding(places, self.words(distinct)) + functional.embedding(tags, self.classes)
        state = (state + self.forms[form]) * is_token * functional.dropout(torch.ones(len(form), WIDTH), 0.1)
        for far, convolution in zip(DILATIONS, self.convolutions, strict=True):
            padded = functional.pad(state, (0, 0, 0, 0, far, far))
            state = (
                state + convolution(torch.cat([padded[: -2 * far], state, padded[2 * far :]], 2)).relu()
            ) * is_token
        return self.output(functional.dropout(self.hidden(state.max(0).values.relu()).relu(), 0.1))

    @torch.no_grad()
    def rounded(self, word_rows: np.ndarray) -> SentenceNetwork:
        def vectors(values: torch.Tensor) -> np.ndarray:
            return (values / ACTIVATION_UNIT).round().clamp(-127, 127).to(torch.int8).numpy()

        def matrix(weight: torch.Tensor, bias: torch.Tensor) -> np.ndarray:
            return (torch.vstack([weight.T, bias / ACTIVATION_UNIT]) / WEIGHT_UNIT).round().numpy() * WEIGHT_UNIT

        return SentenceNetwork(
            word_rows,
            vectors(self.words(torch.arange(len(self.vectors)))),
            vectors(self.forms[:, None] + self.classes),
            np.array([[matrix(part, layer.bias) for part in layer.weight.chunk(3, 1)] for layer in self.convolutions]),
            matrix(self.hidden.weight, self.hidden.bias),
            matrix(self.output.weight, self.output.bias),
        )


def fit_network(
    evidence: Evidence, words: Sequence[str], train: Sequence[DetectorExample], classes: int
) -> SentenceNetwork:
    """`words` shows each of the stream's spellings. Each epoch draws a sentence with its weight as the chance."""
    torch.manual_seed(0)
    chance, stream = np.random.default_rng(0), evidence.stream
    hashes = hashed("word", stream.word)
    is_word = np.flatnonzero(stream.word > classes)  # a name has its class for a code
    distinct, first, uses = np.unique(hashes[is_word], return_index=True, return_counts=True)
    commonest = np.argsort(-uses, kind="stable")[:WORDS]
    word_rows = np.zeros(2**BITS, np.uint16)
    word_rows[distinct[commonest]] = np.arange(1, len(commonest) + 1)
    known = [words[spelling] for spelling in stream.spelling[is_word[first[commonest]]]]
    model = TrainableNetwork(pretrained(known), evidence.form.max() + 1, classes)

    rows, tags, form = (torch.tensor(codes.astype(int)) for codes in (word_rows[hashes], stream.tag, evidence.form))
    target = torch.tensor([float(example.target) for example in train])
    kind = torch.tensor([KINDS.index(example.kind) if example.kind else -1 for example in train])
    steps = []
    for _ in range(EPOCHS):
        drawn = np.flatnonzero(chance.random(len(train)) < [example.weight for example in train])
        epoch = list(batches(evidence, chance.permutation(drawn), BATCH))
        steps += [epoch[at] for at in chance.permutation(len(epoch))]
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 5e-3, len(steps), pct_start=0.1, anneal_strategy="linear")
    for step in steps:
        some, at = map(torch.from_numpy, step)
        said = model(rows[at], tags[at], form[some], (at > 0)[..., None].float())
        loss = functional.binary_cross_entropy_with_logits(said[:, 0], target[some], reduction="sum")
        loss += KIND_WEIGHT * functional.cross_entropy(said[:, 1:], kind[some], ignore_index=-1, reduction="sum")
        optimizer.zero_grad()
        (loss / BATCH).backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1)
        optimizer.step()
        schedule.step()
    return model.rounded(word_rows)
