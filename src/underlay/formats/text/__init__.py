"""Formats that are typed: lyrics, with or without chords and times, and metres."""
