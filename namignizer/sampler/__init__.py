"""Generating and scoring, in NumPy alone. Start reading at sampler.py."""
