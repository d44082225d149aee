"""Train the cross-encoder that settles the top of a list. In training/: python -m ranking.grader ARCHIVES WORK

Needs torch, transformers and onnx, and writes grader.onnx. If WORK/grader.pt is there, that is only exported.
"""

import random
import sys
from pathlib import Path

import onnx
import torch
from outcomes.network import batches, export_int8, padded
from torch import Tensor, nn
from torch.nn import functional
from transformers import BertForSequenceClassification

from chronoseek.language.en.grading import tokens_of
from chronoseek.language.en.shipped import GRADER
from chronoseek.language.en.word_pieces import SEPARATOR, WordPieces

from .graded import WORTH, GradedPair, base_model, graded_pairs

HEADS, HEAD_WIDTH = 12, 32
FROZEN_LAYERS, EPOCHS, BATCH, RATE = 2, 2, 24, 1.5e-4
GRADES = torch.tensor([1, 2, 3])
"""An output for each: whether the pair has at least that grade."""


class Grader(nn.Module):
    """The base model's BERT, whose last layer is computed for the first token alone."""

    def __init__(self, base: Path) -> None:
        super().__init__()
        model = BertForSequenceClassification.from_pretrained(base)
        self.embeddings, self.layers, self.pooler = model.bert.embeddings, model.bert.encoder.layer, model.bert.pooler
        self.classifier = nn.Linear(model.config.hidden_size, len(GRADES))
        self.classifier.weight.data[:] = model.classifier.weight.data / 4

    def forward(self, tokens: Tensor) -> Tensor:
        """Logits for rows of token ids, padded with 0."""
        return self.classify(tokens, self.embeddings.word_embeddings(tokens), (tokens != 0)[:, None, None])

    def classify(self, tokens: Tensor, words: Tensor, attended: Tensor | None) -> Tensor:
        ends = (tokens == SEPARATOR).long()
        sides = self.embeddings.token_type_embeddings((ends.cumsum(1) - ends).clamp(max=1))
        states = self.embeddings.LayerNorm(words + sides + self.embeddings.position_embeddings.weight[: words.shape[1]])
        for layer in self.layers:
            own, asking = layer.attention.self, states[:, :1] if layer is self.layers[-1] else states
            parts = (own.query(asking), own.key(states), own.value(states))
            heads = (part.reshape(part.shape[0], -1, HEADS, HEAD_WIDTH).transpose(1, 2) for part in parts)
            mixed = functional.scaled_dot_product_attention(*heads, attended).transpose(1, 2).flatten(2)
            states = layer.attention.output(mixed, asking)
            states = layer.output(layer.intermediate(states), states)
        return self.classifier(self.pooler(states))


class _ShippedGrader(nn.Module):
    """One pair at a time, with word vectors as bytes. It gives the log-odds of the pair's expected worth."""

    def __init__(self, network: Grader) -> None:
        super().__init__()
        self.network, words = network, network.embeddings.word_embeddings.weight.data
        self.scale = words.abs().amax(1, keepdim=True) / 127
        self.words = (words / self.scale).round().to(torch.int8)
        self.steps = torch.tensor(WORTH).diff()

    def forward(self, tokens: Tensor) -> Tensor:
        chances = self.network.classify(tokens, self.words[tokens].float() * self.scale[tokens], None).sigmoid()
        worth = (chances * self.steps).sum(1, keepdim=True)
        return (worth / (1 - worth)).log()


def train(network: Grader, encoded: list[tuple[GradedPair, list[int]]]) -> None:
    network.eval()  # no dropout: it is slow on a CPU, and two epochs are too few to need it
    network.embeddings.requires_grad_(False)
    network.layers[:FROZEN_LAYERS].requires_grad_(False)
    trained = [weight for weight in network.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(trained, RATE, weight_decay=0.01, fused=True)
    chance = random.Random(0)
    steps = [batch for _ in range(EPOCHS) for batch in batches(encoded, BATCH, chance)]
    losses = []
    for step, batch in enumerate(steps):
        done = step / len(steps)
        optimizer.param_groups[0]["lr"] = RATE * min(done / 0.05 + 0.01, 1.01 - done)
        targets = (torch.tensor([[pair.grade] for pair, _ in batch]) >= GRADES).float()
        loss = functional.binary_cross_entropy_with_logits(network(padded([ids for _, ids in batch])), targets)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(trained, 1.0)
        optimizer.step()
        optimizer.zero_grad()
        losses.append(loss.item())
        if step % 50 == 49:
            print(f"{step + 1} of {len(steps)}: loss {sum(losses[-50:]) / 50:.3f}", flush=True)


def main(archives: Path, work: Path) -> None:
    torch.manual_seed(0)
    vocabulary = (base_model() / "vocab.txt").read_text(encoding="utf-8")
    pieces, network = WordPieces(vocabulary.split("\n")), Grader(base_model())
    if (trained := work / "grader.pt").exists():
        network.load_state_dict(torch.load(trained))
    else:
        pairs = [pair for pair in graded_pairs(archives) if not pair.is_held_out]
        train(network, [(pair, tokens_of(pieces, pair.topic, pair.text)) for pair in pairs])
        torch.save(network.state_dict(), trained)
    export_int8(_ShippedGrader(network), exported := work / GRADER.name)
    model = onnx.load(exported)
    onnx.helper.set_model_props(model, {"vocabulary": vocabulary})
    onnx.save(model, GRADER)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
