"""Any supported file as groups of rows: a module for each format. Start at sources.py."""
