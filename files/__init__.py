"""What does one of the user's files hold? Its bytes, lines and rows, for ingest and for sheets of labels alike."""
