"""What a line must do and should do, and the one judge that gives reasons."""
