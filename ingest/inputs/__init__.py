"""From the paths that a user names to dated articles: folders, containers, and the reader of each file."""
