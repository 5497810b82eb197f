"""Judging given names. Start at scorer.py."""
