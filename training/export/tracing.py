"""Traces a function of a model to ONNX, and rewrites each use of a large matrix to read its 8-bit form."""

import io
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import NodeProto, TensorProto, helper, numpy_helper
from torch import Tensor, nn

from training.export.weights import SCALES, ZERO_POINT, Stored

OPSET = 17
_PREFIX = "model."
_INT8_ARITHMETIC = 4


@dataclass(frozen=True)
class Graph:
    name: str
    function: Callable[..., tuple[Tensor, ...]]
    inputs: dict[str, tuple[Tensor, dict[int, str]]]
    """An example of each input, and the names of its free axes."""
    outputs: list[str]
    widened: bool = False
    """Its matrices become floats as it loads. On many rows that is up to twice as fast, for four times the memory."""


class _Traced(nn.Module):
    def __init__(self, model: nn.Module, graph: Graph) -> None:
        super().__init__()
        self.model, self.graph = model, graph

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        return self.graph.function(*inputs)


def _trace(model: nn.Module, graph: Graph) -> onnx.ModelProto:
    buffer = io.BytesIO()
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        # The newer exporter renames and transposes the weights, which must stay as the weights file has them.
        torch.onnx.export(
            _Traced(model, graph).eval(),
            tuple(example for example, _ in graph.inputs.values()),
            buffer,  # type: ignore[arg-type]
            dynamo=False,
            opset_version=OPSET,
            export_params=False,
            keep_initializers_as_inputs=True,
            do_constant_folding=False,
            input_names=list(graph.inputs),
            output_names=graph.outputs,
            dynamic_axes={name: axes for name, (_, axes) in graph.inputs.items()},
        )
    return onnx.load_from_string(buffer.getvalue())


def _constant(name: str, value: np.ndarray) -> NodeProto:
    return helper.make_node("Constant", [], [name], value=numpy_helper.from_array(value))


def _multiply(values: str, weight: str, stored: Stored, output: str) -> NodeProto:
    rows, blocks, block = stored.shape
    sizes = {"N": rows, "K": blocks * block, "bits": 8, "block_size": block, "accuracy_level": _INT8_ARITHMETIC}
    node = helper.make_node("MatMulNBits", [values, weight, weight + SCALES], [output], domain="com.microsoft")
    node.attribute.extend(helper.make_attribute(name, size) for name, size in sizes.items())
    return node


def _widen(weight: str, stored: Stored) -> Iterator[NodeProto]:
    """Constant nodes, which the runtime folds into one matrix."""
    rows, blocks, block = stored.shape
    yield _constant(weight + "/zero", np.array(ZERO_POINT, np.float32))
    yield _constant(weight + "/last", np.array([-1]))
    yield _constant(weight + "/shape", np.array([rows, blocks * block]))
    yield helper.make_node("Cast", [weight], [weight + "/cast"], to=TensorProto.FLOAT)
    yield helper.make_node("Sub", [weight + "/cast", weight + "/zero"], [weight + "/centred"])
    yield helper.make_node("Unsqueeze", [weight + SCALES, weight + "/last"], [weight + "/spread"])
    yield helper.make_node("Mul", [weight + "/centred", weight + "/spread"], [weight + "/blocks"])
    yield helper.make_node("Reshape", [weight + "/blocks", weight + "/shape"], [weight + "/rows"])
    yield helper.make_node("Transpose", [weight + "/rows"], [weight + "/wide"])


def _look_up(weight: str, ids: str, stored: Stored, output: str) -> Iterator[NodeProto]:
    def node(kind: str, inputs: list[str], name: str, **attributes: int) -> NodeProto:
        return helper.make_node(kind, inputs, [output + name], None, None, None, None, **attributes)

    yield _constant(output + "/zero", np.array(ZERO_POINT, np.float32))
    yield _constant(output + "/last", np.array([-1]))
    yield _constant(output + "/width", np.array([stored.shape[1] * stored.shape[2]]))
    yield node("Gather", [weight, ids], "/bytes")
    yield node("Cast", [output + "/bytes"], "/cast", to=TensorProto.FLOAT)
    yield node("Sub", [output + "/cast", output + "/zero"], "/centred")
    yield node("Gather", [weight + SCALES, ids], "/scales")
    yield node("Unsqueeze", [output + "/scales", output + "/last"], "/spread")
    yield node("Mul", [output + "/centred", output + "/spread"], "/blocks")
    yield node("Shape", [ids], "/rows")
    yield node("Concat", [output + "/rows", output + "/width"], "/shape", axis=0)
    yield node("Reshape", [output + "/blocks", output + "/shape"], "")


def _quantised(nodes: list[NodeProto], layout: dict[str, Stored], widened: bool) -> Iterator[NodeProto]:
    matrices = {name for name, stored in layout.items() if stored.quantised}
    transposed: dict[str, str] = {}
    wide: set[str] = set()

    def multiply(values: str, weight: str, output: str) -> Iterator[NodeProto]:
        if not widened:
            yield _multiply(values, weight, layout[weight], output)
            return
        if weight not in wide:
            yield from _widen(weight, layout[weight])
        wide.add(weight)
        yield helper.make_node("MatMul", [values, weight + "/wide"], [output])

    for node in nodes:
        inputs, output = list(node.input), node.output[0]
        if node.op_type == "Transpose" and inputs[0] in matrices:
            transposed[output] = inputs[0]
        elif node.op_type == "MatMul" and (weight := transposed.get(inputs[1])):
            yield from multiply(inputs[0], weight, output)
        elif node.op_type == "Gemm" and inputs[1] in matrices:
            yield from multiply(inputs[0], inputs[1], output + "/product")
            yield helper.make_node("Add", [output + "/product", inputs[2]], [output])
        elif node.op_type == "Gather" and inputs[0] in matrices:
            yield from _look_up(inputs[0], inputs[1], layout[inputs[0]], output)
        elif used := (matrices | transposed.keys()).intersection(inputs):
            raise NotImplementedError(f"{node.op_type} cannot read the 8-bit matrix {used.pop()}")
        else:
            yield node


def _pointer(name: str, stored: Stored, file: str) -> TensorProto:
    kind = TensorProto.UINT8 if stored.quantised else TensorProto.FLOAT
    tensor = TensorProto(name=name, data_type=kind, dims=stored.shape, data_location=TensorProto.EXTERNAL)
    for key, value in (("location", file), ("offset", stored.offset), ("length", stored.length)):
        tensor.external_data.add(key=key, value=str(value))
    return tensor


def write_graph(model: nn.Module, graph: Graph, weights: Path, layout: dict[str, Stored]) -> None:
    traced = _trace(model, graph)
    layout = {_PREFIX + name: stored for name, stored in layout.items()}
    nodes = list(_quantised(list(traced.graph.node), layout, graph.widened))
    used = {name for node in nodes for name in node.input}
    rewritten = helper.make_graph(
        nodes,
        graph.name,
        [value for value in traced.graph.input if value.name in graph.inputs],
        [helper.make_tensor_value_info(out.name, out.type.tensor_type.elem_type, None) for out in traced.graph.output],
        [_pointer(name, stored, weights.name) for name, stored in layout.items() if name in used],
    )
    opsets = [helper.make_opsetid("", OPSET), helper.make_opsetid("com.microsoft", 1)]
    written = helper.make_model(rewritten, opset_imports=opsets, ir_version=traced.ir_version)
    (weights.parent / f"{graph.name}.onnx").write_bytes(written.SerializeToString())
