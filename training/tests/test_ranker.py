import json

import numpy as np
import onnxruntime
import pytest

from training.intervals import paired_gain
from training.ranker.examples import figures, read_examples
from training.ranker.network import fit

HEADER = {"features": ["dkpc: chance", "sgg: chance", "text: present"], "sources": ["dkpc", "sgg"]}


def write_lists(path, lists):
    parts = [np.asarray(part, np.float32).tobytes() for one in lists for part in one]
    path.write_bytes(json.dumps(HEADER).encode() + b"\n" + b"".join(parts))
    return read_examples([path])


@pytest.fixture
def sampled(tmp_path):
    """DKPC's feature is the true logit. Half of the wrong candidates stand for all of them."""
    random = np.random.default_rng(0)
    features = np.c_[random.normal(-2, 1.5, (120_000, 2)), np.ones(120_000)]
    labels = random.random(len(features)) < 1 / (1 + np.exp(-features[:, 0]))
    kept = labels | (random.random(len(labels)) < 0.5)
    facts = np.c_[labels, 2 - labels, np.full(len(labels), 3)][kept]
    return write_lists(tmp_path / "train.bin", [([len(facts), 0, 1, 1], facts, features[kept])])


def test_the_exported_score_is_a_probability(sampled):
    session = onnxruntime.InferenceSession(fit(sampled, None, 6).to_onnx())
    [chances] = session.run(None, {"features": np.array([[-3, -2, 1], [0, -2, 1]], np.float32)})
    assert chances == pytest.approx([0.047, 0.5], abs=0.04)


def test_a_source_that_is_left_out_has_no_effect(sampled):
    session = onnxruntime.InferenceSession(fit(sampled, "dkpc", 1).to_onnx())
    [chances] = session.run(None, {"features": np.array([[-3, -2, 1], [0, -2, 1]], np.float32)})
    assert chances[0] == pytest.approx(chances[1])


def test_figures_follow_the_protocol(tmp_path):
    facts, features = [[1, 1, 1], [0, 1, 1], [1, 1, 2]], [[0, 0, 1], [0, 0, 1], [0, 0, 0]]
    examples = write_lists(tmp_path / "dev.bin", [([3, 0, 5, 3], facts, features), ([3, 1, 3, 1], facts, features)])
    scores = np.array([0.9, 0.5, 0.2, 0.9, 0.5, -1], np.float32)
    assert figures(examples, scores) == {"present F1@5": [25], "absent R@50": [50], "completion F1@5": [25]}
    assert examples.proposed_without("sgg").tolist() == [True, True, False] * 2


def test_a_paired_interval_ignores_what_the_systems_share():
    reference = np.random.default_rng(0).uniform(0, 100, 200)
    assert paired_gain(list(reference + 1), list(reference)) == {"gain": 1, "low": 1, "high": 1}
