"""What did the asker mean, and what else might they try? Questions, spellings and related words."""
