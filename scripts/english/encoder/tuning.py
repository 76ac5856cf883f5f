"""Fitting the encoder to its lessons."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from english.encoder.lessons import NOT_TAUGHT, Lesson, Teacher
from english.encoder.network import SENSE_DIMENSIONS, SpanEncoder, pretrained
from lexrel.arrays import spans
from lexrel.progress import track
from lexrel.threads import thread_map
from lexrel.vectors import pieces

STEP, PART = 1024, 256  # pieces. A step joins parts of several lengths and kinds.
BODY_RATE, HEAD_RATE, CONCEPT_RATE, WARM_UP = 2e-4, 1e-3, 0.01, 150
SHARPNESS = 14  # a cosine times this is a logit
# The weights of the losses, beside that of telling a word's senses apart.
CONCEPT_WEIGHT, MEANING_WEIGHT, TAG_WEIGHT, WHOLE_WEIGHT, TOPIC_WEIGHT = 0.25, 2, 0.4, 1.5, 3


class Concepts(nn.Module):
    """Each concept's vector: a map of a large encoder's vector for its gloss, plus its own.

    Encoding every rival definition at each step would take ten times as long.
    """

    def __init__(self, glosses: np.ndarray) -> None:
        super().__init__()
        self.glosses = torch.from_numpy(glosses - glosses.mean(0))
        self.map = nn.Linear(glosses.shape[1], SENSE_DIMENSIONS, bias=False)
        nn.init.normal_(self.map.weight, std=0.125)
        zeros = torch.zeros(len(glosses), SENSE_DIMENSIONS)
        self.own = nn.Embedding.from_pretrained(zeros, freeze=False, sparse=True)

    def forward(self, numbers):
        return functional.normalize(self.map(self.glosses[numbers]) + self.own(numbers))


class Tuner:
    def __init__(self, teacher: Teacher, glosses: np.ndarray) -> None:
        self._graph, self._meanings = teacher.graph, torch.from_numpy(teacher.meanings())
        self._cut, self._original = teacher.space.base_dimensions, pretrained().eval()
        self.encoder, self.concepts = SpanEncoder(self._meanings.shape[1]), Concepts(glosses)
        body = [weight for weight in self.encoder.bert.parameters() if weight.requires_grad]
        heads = [self.encoder.kinds, self.encoder.inner, self.encoder.outer, self.concepts.map]
        heads = [weight for head in heads for weight in head.parameters()]
        self._dense = body + heads
        groups = [{"params": body, "lr": BODY_RATE}, {"params": heads, "lr": HEAD_RATE}]
        self.optimisers = [
            torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True),
            torch.optim.SparseAdam(self.concepts.own.parameters(), CONCEPT_RATE),
        ]
        self._groups = [(g, g["lr"]) for own in self.optimisers for g in own.param_groups]

    def teach(
        self, lessons: Sequence[Lesson], rates: tuple[float, float], rng: np.random.Generator
    ) -> None:
        """One pass, over which the share of the learning rates goes from one value to another."""
        parts = []
        for is_whole in (True, False):
            own = [lesson for lesson in lessons if _is_whole(lesson) == is_whole]
            own = [own[at] for at in rng.permutation(len(own))]
            for places in pieces.batches([lesson.pieces for lesson in own], PART):
                parts.append([own[at] for at in places])
        steps = np.array_split(rng.permutation(len(parts)), len(parts) * PART // STEP)
        shares = np.linspace(*rates, len(steps)) * (np.arange(1, len(steps) + 1) / WARM_UP).clip(
            0, 1
        )
        for step, share in track(list(zip(steps, shares, strict=True)), "Tuning"):
            self.step([parts[at] for at in step], share)

    def step(self, parts: list[list[Lesson]], share: float) -> None:
        # Parts this small go faster on one thread each.
        list(thread_map(lambda part: self.loss(part).div(STEP).backward(), parts, None))
        nn.utils.clip_grad_norm_(self._dense, 1)
        for group, rate in self._groups:
            group["lr"] = rate * share
        for optimiser in self.optimisers:
            optimiser.step()
            optimiser.zero_grad()

    def loss(self, lessons: list[Lesson]):
        """Summed over the spans of texts of one kind and length."""
        inputs = [*map(torch.from_numpy, pieces.stacked([lesson.pieces for lesson in lessons]))]
        topic, meaning, sense, logits = self.encoder(*inputs)
        nodes, tags = (np.concatenate(own) for own in list(zip(*lessons, strict=True))[1:3])
        is_sampled = np.concatenate([np.full(len(own.nodes), own.is_sampled) for own in lessons])
        known, senses = nodes != NOT_TAUGHT, nodes >= self._graph.words
        wanted = self._meanings[nodes[known]]
        loss = MEANING_WEIGHT * sum(
            _distance(meaning[known, part], wanted[:, part])
            for part in (slice(self._cut), slice(self._cut, None))
        )
        if senses.any():
            numbers = nodes[senses] - self._graph.words
            loss += self._sense_loss(sense[senses], numbers, is_sampled[senses])
        if _is_whole(lessons[0]):  # MiniLM's own vector for a text should stay as it is
            with torch.no_grad():
                original = self._original(inputs[0]).last_hidden_state.mean(1)
            return WHOLE_WEIGHT * (loss + TOPIC_WEIGHT * _distance(topic, original))
        tag_loss = functional.cross_entropy(
            logits, torch.from_numpy(tags), ignore_index=NOT_TAUGHT, reduction="sum"
        )
        return loss + TAG_WEIGHT * tag_loss

    def _sense_loss(self, vectors, right: np.ndarray, is_sampled: np.ndarray):
        """Each span picks its sense among its word's, and its concept among all in the batch.

        Where senses come as often as in real text, their likelihoods are given. So a cosine
        tells only what the sentence adds.
        """
        senses = self._graph.senses
        starts, ends = (senses.rows.searchsorted(senses.rows[right], s) for s in ("left", "right"))
        rivals, span = spans(starts, ends - starts)
        concepts, column = np.unique(senses.concepts[rivals], return_inverse=True)
        priors = np.full((len(right), len(concepts)), -np.inf, np.float32)
        priors[span, column] = np.log(senses.likelihoods[rivals]) * is_sampled[span]
        logits = SHARPNESS * functional.normalize(vectors) @ self.concepts(torch.tensor(concepts)).T
        wanted = torch.from_numpy(concepts.searchsorted(senses.concepts[right]))
        of_word, of_all = (
            functional.cross_entropy(own, wanted, reduction="sum")
            for own in (logits + torch.from_numpy(priors), logits)
        )
        misfit = (1 - logits[torch.arange(len(right)), wanted] / SHARPNESS).sum()
        return of_word + CONCEPT_WEIGHT * (of_all + misfit)


def _is_whole(lesson: Lesson) -> bool:
    return lesson.pieces.kinds[0] == pieces.ALONE


def _distance(given, wanted):
    return (1 - functional.cosine_similarity(given, wanted)).sum()
