"""What a trained model is: its letters, labels and weights, its file, and its network in NumPy."""
