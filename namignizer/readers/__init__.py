"""From a file of any shape to its rows of names. Start at name_file.py.

A file becomes groups of rows (sources.py), each group a table (tables.py), and then the columns of
names, counts and labels are found (columns.py). For training, layouts.py goes on to clean rows.
"""
