"""CBART (He, 2021): a sentence grows around given words, by rounds of parallel edits."""
