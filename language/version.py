"""The version of each annotator. A segment stores those that read it, so that `reannotate` knows what is outdated."""

ANNOTATORS = {
    "language": 1,
    "sentences": 2,
    "dates": 2,
    "terms": 1,
    "detector": 2,
    "speakers": 2,
    "figures": 1,
    "reprints": 1,
    "substance": 1,
}
"""Raise one with any change to what it stores. `index/schema.py` says which columns each fills."""
