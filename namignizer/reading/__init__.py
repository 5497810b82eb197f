"""File -> rows -> which column is which. Nothing here filters or merges names.

Start at name_file.py. sources.py turns any supported file into a grid of text, table.py finds
the table in the grid, and columns.py says what its columns hold.
"""
