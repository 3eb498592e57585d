"""The ranker that fuses the candidates of DKPC, SGG, the phrase bank and the corpus memory."""
