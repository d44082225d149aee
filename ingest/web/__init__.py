"""What story does a web page hold, and when was it published?"""
