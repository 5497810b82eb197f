"""Where the table is in a grid, and which column is which. Start at name_file.py.

Nothing here filters or merges names.
"""
