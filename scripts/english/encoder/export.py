"""The tuned encoder as one ONNX file in int8, with its tokenizer.

The graph is written out here because ONNX Runtime's own quantiser scales a whole batch by one
number, so that a sentence's vector would depend on its neighbours. Here each piece has its scale.
"""

from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from english.encoder.network import FROZEN_LAYERS, READ_LAYERS, SpanEncoder

MOST_PIECES = 256
RUNTIME = "com.microsoft"  # the domain of ONNX Runtime's fused operators
# Processors without VNNI add two products of bytes in 16 bits, so weights keep one bit spare.
WEIGHT_PEAK, PEAK = 63, 127


class GraphWriter:
    """Each method adds nodes, and returns the name of their output."""

    def __init__(self) -> None:
        self.nodes, self.weights = [], []

    def op(self, kind, *inputs, domain="", output=None, **attributes):
        """An input is the name of an output, or else a constant."""
        names = [given if isinstance(given, str) else self.constant(given) for given in inputs]
        output = output or f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [output], domain=domain, **attributes))
        return output

    def constant(self, value):
        name = f"w{len(self.weights)}"
        self.weights.append(numpy_helper.from_array(np.asarray(value), name))
        return name

    def looked_up(self, table, rows):
        codes, steps = quantised(table, PEAK)
        found = self.op("Cast", self.op("Gather", codes, rows), to=TensorProto.FLOAT)
        return self.op("Mul", found, self.op("Gather", steps, rows))

    def linear(self, x, *layers):
        """Several layers of the same input, side by side."""
        weight = np.vstack([layer.weight.numpy() for layer in layers])
        bias = np.hstack([layer.bias.numpy() for layer in layers])
        codes, steps = quantised(weight, WEIGHT_PEAK)
        step = self.op("ReduceMax", self.op("Abs", x), [-1])
        step = self.op("Max", step, np.float32(1e-6))
        one, zero = np.float32(1 / PEAK), np.uint8(128)
        inputs = self.op("QuantizeLinear", self.op("Div", x, step), one, zero)
        product = self.op(
            "MatMulIntegerToFloat", inputs, codes.T, one, steps.ravel(), zero, domain=RUNTIME
        )
        return self.op("Add", self.op("Mul", product, step), bias)

    def normalised(self, x, norm):
        weights = norm.weight.numpy(), norm.bias.numpy()
        return self.op("LayerNormalization", x, *weights, epsilon=norm.eps)

    def layer(self, x, layer):
        own, mixed = layer.attention.self, layer.attention.output
        both = self.linear(x, own.query, own.key, own.value)
        width = own.query.out_features
        parts = [self.op("Slice", both, [n * width], [(n + 1) * width], [-1]) for n in range(3)]
        heads = own.num_attention_heads
        attended = self.op("MultiHeadAttention", *parts, num_heads=heads, domain=RUNTIME)
        x = self.normalised(self.op("Add", x, self.linear(attended, mixed.dense)), mixed.LayerNorm)
        hidden = self.op("Gelu", self.linear(x, layer.intermediate.dense))
        x = self.op("Add", x, self.linear(hidden, layer.output.dense))
        return self.normalised(x, layer.output.LayerNorm)


def quantised(matrix, peak):
    """Codes, and for each row the value of 1."""
    steps = np.abs(matrix).max(1, keepdims=True).clip(1e-9) / np.float32(peak)
    return np.rint(matrix / steps).astype(np.int8), steps


def export(encoder: SpanEncoder, tokenizer, path: Path) -> None:
    """The graph does what `SpanEncoder.forward` does, but keeps the empty spans."""
    graph, embeddings = GraphWriter(), encoder.requires_grad_(False).bert.embeddings
    length = graph.op("Squeeze", graph.op("Shape", "ids", start=1))
    places = embeddings.position_embeddings.weight + embeddings.token_type_embeddings.weight[0]
    x = graph.op(
        "Add",
        graph.looked_up(embeddings.word_embeddings.weight.numpy(), "ids"),
        graph.looked_up(places[:MOST_PIECES].numpy(), graph.op("Range", 0, length, 1)),
    )
    x, pooled = graph.normalised(x, embeddings.LayerNorm), []
    for number, layer in enumerate(encoder.bert.encoder.layer):
        if number == FROZEN_LAYERS:
            x = graph.op("Add", x, graph.op("Gather", encoder.kinds.weight.numpy(), "kinds"))
        x = graph.layer(x, layer)
        if number >= len(encoder.bert.encoder.layer) - READ_LAYERS:
            pooled.append(graph.op("MatMul", "pooling", x))
    graph.op("Identity", pooled[-1], output="topic")
    read = graph.op("Concat", *pooled, axis=-1)
    hidden = graph.op("Gelu", graph.linear(read, encoder.inner))
    heads = graph.linear(graph.op("Concat", read, hidden, axis=-1), encoder.outer)
    ends = np.cumsum([0, *encoder.sizes]).tolist()
    for name, start, end in zip(("meaning", "sense", "logits"), ends, ends[1:], strict=False):
        graph.op("Slice", heads, [start], [end], [-1], output=name)
    graph.op("Softmax", "logits", output="tags")

    widths = [encoder.kinds.embedding_dim, *encoder.sizes]
    outputs = [
        helper.make_tensor_value_info(name, TensorProto.FLOAT, ["texts", "spans", width])
        for name, width in zip(("topic", "meaning", "sense", "tags"), widths, strict=True)
    ]
    inputs = [
        helper.make_tensor_value_info("ids", TensorProto.INT64, ["texts", "pieces"]),
        helper.make_tensor_value_info("kinds", TensorProto.INT64, ["texts", "pieces"]),
        helper.make_tensor_value_info("pooling", TensorProto.FLOAT, ["texts", "spans", "pieces"]),
    ]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "lexrel", inputs, outputs, graph.weights),
        opset_imports=[helper.make_opsetid("", 20), helper.make_opsetid(RUNTIME, 1)],
        ir_version=9,
    )
    tokenizer.enable_truncation(MOST_PIECES)
    helper.set_model_props(model, {"tokenizer": tokenizer.to_str()})
    onnx.save(model, path)
