"""Which annotators this is."""

ANNOTATORS = "2"
"""Raise it with any change to sentences, dates or the detector, so that `reannotate` knows."""
