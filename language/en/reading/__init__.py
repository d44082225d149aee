"""Close reading of English, for a shortlist only: spaCy restates a prediction, and an entailment model reads reports."""
