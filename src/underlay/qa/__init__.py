"""Extractive question answering: the task on which Post-Abstention was published."""
