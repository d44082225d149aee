"""Readers of news agencies' formats and of the research collections made from them."""
