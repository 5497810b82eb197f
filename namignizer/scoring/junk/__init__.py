"""The junk that forms get, and that only its words give away. Start at finder.py."""
