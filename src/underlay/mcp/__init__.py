"""A Model Context Protocol server, through which an assistant writes and Underlay listens."""
