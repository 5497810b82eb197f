"""Inventing names: drawing them from the network, and keeping those that fit."""
