"""Which groups hold names, where each one's table is, and which column is which.

Start at name_file.py. Nothing here filters or merges names.
"""
