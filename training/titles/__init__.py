"""SGG for titles, on a pretrained T5."""
