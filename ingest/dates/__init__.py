"""Publication dates: where files keep them, and how doubts about them are settled."""
