"""Prepares, trains and exports the models in `models/`."""
