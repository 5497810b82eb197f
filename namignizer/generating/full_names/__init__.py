"""Filling a template with parts that suit each other."""
