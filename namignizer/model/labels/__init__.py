"""What may be said of a name besides its letters. Start at label.py."""
