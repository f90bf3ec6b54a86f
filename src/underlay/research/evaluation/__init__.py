"""The measures behind the tables of results."""
