"""English: pronunciations, syllables, rhyme, and the words that songs use."""
