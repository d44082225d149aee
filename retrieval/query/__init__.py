"""What a reader asks for: query syntax, filters and facets."""
