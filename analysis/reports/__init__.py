"""Batch reports."""
