"""The writer at work in the background: the queue, the jobs in it, and their downloads."""
