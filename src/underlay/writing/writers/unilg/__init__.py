"""UniLG's Template-to-Lyric network under the search."""
