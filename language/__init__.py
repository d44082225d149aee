"""What a text says about time: sentences, dates and predictions."""
