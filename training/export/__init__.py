"""Writes a run to `models/`: one file of 8-bit weights, and ONNX graphs that point into it."""
