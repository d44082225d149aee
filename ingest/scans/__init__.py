"""What the readers of scanned and printed pages share."""
