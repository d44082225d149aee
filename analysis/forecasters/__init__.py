"""Who predicts what, how it went, and comparisons."""
