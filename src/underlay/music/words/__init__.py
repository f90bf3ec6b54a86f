"""Words under notes, and the lines of a lyric against the lines of a tune."""
