"""A section's plan in, candidate lines out: a module or folder for each kind of model."""
