"""Builds data/world_names.csv.gz. Start at __main__.py; an origin's entry has its sources."""
