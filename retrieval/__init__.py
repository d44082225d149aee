"""Which sentences answer a query."""
