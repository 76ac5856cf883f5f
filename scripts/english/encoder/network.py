"""The encoder as PyTorch runs it: MiniLM, with heads that read a span's upper layers."""

import torch
from torch import nn
from transformers import AutoModel

from lexrel.language.tags import TAGS

PRETRAINED = "sentence-transformers/all-MiniLM-L6-v2"
FROZEN_LAYERS, READ_LAYERS = 1, 4
HEAD_UNITS, SENSE_DIMENSIONS = 512, 64


def pretrained():
    return AutoModel.from_pretrained(
        PRETRAINED, hidden_dropout_prob=0, attention_probs_dropout_prob=0, add_pooling_layer=False
    )


class SpanEncoder(nn.Module):
    """`lexrel.vectors.shipped.Encoded` says what the four outputs are."""

    def __init__(self, meaning_dimensions):
        super().__init__()
        self.bert = pretrained()
        self.bert.embeddings.requires_grad_(False)
        self.bert.encoder.layer[:FROZEN_LAYERS].requires_grad_(False)
        width = self.bert.config.hidden_size
        self.kinds = nn.Embedding.from_pretrained(torch.zeros(3, width), freeze=False)
        self.sizes = [meaning_dimensions, SENSE_DIMENSIONS, len(TAGS)]
        self.inner = nn.Linear(READ_LAYERS * width, HEAD_UNITS)
        self.outer = nn.Linear(READ_LAYERS * width + HEAD_UNITS, sum(self.sizes))

    def forward(self, ids, kinds, pooling):
        """Each output has a row for every span that is not empty."""
        states, read = self.bert.embeddings(ids), []
        for number, layer in enumerate(self.bert.encoder.layer):
            states = layer(states + self.kinds(kinds) if number == FROZEN_LAYERS else states)
            read.append(states)
        pooled = (pooling @ torch.cat(read[-READ_LAYERS:], -1))[pooling.any(-1)]
        heads = self.outer(torch.cat([pooled, nn.functional.gelu(self.inner(pooled))], -1))
        return pooled[:, -states.shape[-1] :], *heads.split(self.sizes, -1)
