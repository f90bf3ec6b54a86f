"""From a tune and a brief to a lyric: the plan, the rules, the search and the writers it drives."""
