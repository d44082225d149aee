"""ChronoSeeker (Kawai, Jatowt, Tanaka, Kunieda and Yamada 2011): a topic's events, by year."""
