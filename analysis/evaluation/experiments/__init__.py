"""The experiments of Kanazawa et al. (2011) and of ChronoSeeker (Kawai et al. 2011), on any archive."""
