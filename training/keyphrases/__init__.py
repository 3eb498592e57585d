"""DKPC, SGG and the phrase bank's scorer, on one pretrained encoder."""
