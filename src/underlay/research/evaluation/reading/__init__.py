"""How well tunes are read and written back, on folders of files with known answers."""
