"""A batch report as files: one HTML page, and its rows as spreadsheets."""
