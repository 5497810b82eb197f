"""All that surrounds a training run: its options, its files, signals, the display and the plot."""
