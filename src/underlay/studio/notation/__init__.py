"""A tune as staves to show and sounds to play."""
