"""Forecast against actual: what the figures of predictions turned out to be."""
