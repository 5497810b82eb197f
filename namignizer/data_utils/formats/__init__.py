"""Any supported file as a grid of text: a module for each format. Start at sources.py."""
