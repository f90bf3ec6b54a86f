"""Mandarin: pinyin and tones, word breaks, rhyme classes, and the two scripts."""
