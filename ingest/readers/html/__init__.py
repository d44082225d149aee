"""Readers of saved pages, crawls and feeds: what story a page holds, and when it was published."""
