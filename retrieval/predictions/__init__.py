"""Ranking the sentences of a topic as predictions."""
