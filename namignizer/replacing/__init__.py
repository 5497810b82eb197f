"""Replacing the people in a table. Start at tables.py."""
