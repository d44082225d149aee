"""Calendar arithmetic that the dates of every language share."""
