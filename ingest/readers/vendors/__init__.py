"""Readers of exports from news databases and of publishers' own APIs."""
