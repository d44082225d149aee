"""Which Japanese sentences are predictions, of what kind, for when and by whom."""
