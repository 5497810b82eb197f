"""Builds data/world_names.csv.gz. Start at __main__.py; origins.toml says what comes from where."""
