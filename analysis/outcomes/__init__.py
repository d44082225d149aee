"""Did it come true? Predictions linked to later reports."""
