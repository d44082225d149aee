"""The methods of `Archive` that are no queries. Programs import `Archive` itself."""
