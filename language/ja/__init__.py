"""Japanese."""

REQUIRES = ("sudachipy", "sudachidict_core")
TYPICAL_TERMS = "だろう|でしょう|将来|未来|予定|計画"
