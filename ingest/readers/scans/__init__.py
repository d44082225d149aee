"""Readers of scanned and printed pages: METS, ALTO, DIDL and PDF."""
