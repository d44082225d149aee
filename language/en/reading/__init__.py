"""Close reading of English: spaCy restates a prediction, and an entailment model reads reports."""
