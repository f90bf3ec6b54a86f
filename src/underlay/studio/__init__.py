"""The studio: a page for writing a song, and the HTTP API behind it."""
