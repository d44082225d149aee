"""The amounts in an English sentence: their values, what they measure, and whether they are forecast."""
