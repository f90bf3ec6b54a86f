"""From one line's plan to ranked lines, token by token, under a mask of the rules."""
