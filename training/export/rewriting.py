"""Rewrites each use of a large matrix in a traced graph to read its 8-bit form."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from onnx import NodeProto, TensorProto, helper, numpy_helper

from training.export.weights import BLOCKS, SCALES, ZERO_POINT, Stored

_INT8_ARITHMETIC = 4


def _node(kind: str, inputs: list[str], output: str, **attributes: Any) -> NodeProto:
    return helper.make_node(kind, inputs, [output], **attributes)


def _constant(name: str, value: Any, kind: type = np.int64) -> NodeProto:
    return _node("Constant", [], name, value=numpy_helper.from_array(np.array(value, kind)))


def _multiply(values: str, weight: str, stored: Stored, output: str) -> Iterator[NodeProto]:
    rows, columns = stored.shape
    block = next(size for size in BLOCKS if columns % size == 0)
    yield _constant(output + "/shape", [rows, columns // block, block])
    yield _node("Reshape", [weight, output + "/shape"], output + "/blocks")
    yield _constant(output + "/last", [-1])
    yield _node("Unsqueeze", [weight + SCALES, output + "/last"], output + "/column")
    yield _constant(output + "/spread", [rows, columns // block])
    yield _node("Expand", [output + "/column", output + "/spread"], output + "/scales")
    sizes = {"N": rows, "K": columns, "bits": 8, "block_size": block, "accuracy_level": _INT8_ARITHMETIC}
    yield _node(
        "MatMulNBits", [values, output + "/blocks", output + "/scales"], output, domain="com.microsoft", **sizes
    )


def _widen(weight: str, stored: Stored) -> Iterator[NodeProto]:
    """The runtime folds these nodes and holds all their values at once, so only the last makes floats."""
    yield _constant(weight + "/rows", stored.shape[:1])
    zero = numpy_helper.from_array(np.array([ZERO_POINT], np.uint8))
    yield _node("ConstantOfShape", [weight + "/rows"], weight + "/zero", value=zero)
    yield _node("DequantizeLinear", [weight, weight + SCALES, weight + "/zero"], weight + "/wide", axis=0)


def _look_up(weight: str, ids: str, output: str) -> Iterator[NodeProto]:
    yield _constant(output + "/zero", ZERO_POINT, np.float32)
    yield _constant(output + "/last", [-1])
    yield _node("Gather", [weight, ids], output + "/bytes")
    yield _node("Cast", [output + "/bytes"], output + "/cast", to=TensorProto.FLOAT)
    yield _node("Sub", [output + "/cast", output + "/zero"], output + "/centred")
    yield _node("Gather", [weight + SCALES, ids], output + "/scales")
    yield _node("Unsqueeze", [output + "/scales", output + "/last"], output + "/column")
    yield _node("Mul", [output + "/centred", output + "/column"], output)


def quantised(nodes: list[NodeProto], layout: dict[str, Stored], widened: bool) -> Iterator[NodeProto]:
    matrices = {name for name, stored in layout.items() if stored.quantised}
    transposed: dict[str, str] = {}
    wide: set[str] = set()

    def multiply(values: str, weight: str, output: str) -> Iterator[NodeProto]:
        if not widened:
            yield from _multiply(values, weight, layout[weight], output)
            return
        if weight not in wide:
            yield from _widen(weight, layout[weight])
        wide.add(weight)
        yield _node("FusedMatMul", [values, weight + "/wide"], output, domain="com.microsoft", transB=1)

    for node in nodes:
        inputs, output = list(node.input), node.output[0]
        if node.op_type == "Transpose" and inputs[0] in matrices:
            transposed[output] = inputs[0]
        elif node.op_type == "MatMul" and (weight := transposed.get(inputs[1])):
            yield from multiply(inputs[0], weight, output)
        elif node.op_type == "Gemm" and inputs[1] in matrices:
            yield from multiply(inputs[0], inputs[1], output + "/product")
            yield _node("Add", [output + "/product", inputs[2]], output)
        elif node.op_type == "Gather" and inputs[0] in matrices:
            yield from _look_up(inputs[0], inputs[1], output)
        elif used := (matrices | transposed.keys()).intersection(inputs):
            raise NotImplementedError(f"{node.op_type} cannot read the 8-bit matrix {used.pop()}")
        else:
            yield node
