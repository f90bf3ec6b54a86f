"""Reading lyrics and sentences to learn from."""
