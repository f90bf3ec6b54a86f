"""Where lines break, which of them return, and the sections that they make."""
