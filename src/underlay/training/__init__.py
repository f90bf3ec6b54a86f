"""One training loop, the corpora, and a task for each network."""
