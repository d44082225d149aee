"""Which speakers are one forecaster."""
