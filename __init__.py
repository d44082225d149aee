"""Chronoseek: what a news archive said about the future and the past."""

__version__ = "0.1.0"
