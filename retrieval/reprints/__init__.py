"""Which articles and sentences are printings of one story."""
