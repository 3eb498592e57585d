"""Works out the nodes that depend on no input and no weight, which the runtime would do at every start."""

from collections.abc import Iterable
from typing import Any

from onnx import NodeProto, TensorProto, numpy_helper
from onnx.reference import ReferenceEvaluator


def fold_constants(nodes: Iterable[NodeProto], opset: int) -> tuple[list[NodeProto], list[TensorProto]]:
    """The nodes that are left, and the values that they read."""
    values: dict[str, Any] = {}
    left = []
    for node in nodes:
        if all(name in values for name in node.input):
            evaluator = ReferenceEvaluator(node, opsets={"": opset})
            results: Any = evaluator.run(None, {name: values[name] for name in node.input})
            values.update(zip(node.output, results, strict=True))
        else:
            left.append(node)
    read = {name for node in left for name in node.input}
    return left, [numpy_helper.from_array(value, name) for name, value in values.items() if name in read]
