"""Readers of files with one article to a row: CSV, workbooks, JSON and Parquet."""
