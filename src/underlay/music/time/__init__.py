"""Metre, bar lines, and how strong each moment is."""
