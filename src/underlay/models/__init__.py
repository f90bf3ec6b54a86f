"""Getting weights on and off disk: pretrained models by name, and our own in folders."""
