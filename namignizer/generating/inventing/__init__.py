"""Drawing new names from the network."""
