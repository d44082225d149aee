"""Japanese."""

REQUIRES = ("sudachipy", "sudachidict_core")
