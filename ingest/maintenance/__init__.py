"""Changes to what is already stored."""
