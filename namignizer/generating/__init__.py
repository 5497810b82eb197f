"""From a request to its names, in six stages. Start at pipeline.py."""
