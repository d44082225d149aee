"""What every layer shares: records, errors and workers."""
