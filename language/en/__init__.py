"""English."""

TYPICAL_TERMS = r"\b(?:will|future|plan(?:s|ned|ning)?)\b"
