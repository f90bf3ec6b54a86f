"""CBART (He, 2021): a sentence grows around given words, by rounds of parallel edits.

Where we depart from the paper:

- `edits`: deletion, cropping and replacement are drawn 7:2:1, not 5:3:2, afresh for each batch.
  Wrong tokens come from running text, not evenly from the vocabulary.
- `network`: BART is frozen under a LoRA adapter. It is told the style, and in 60% of examples how
  many tokens are missing. The decoder's loss is taken on the masks alone.
- `refinement`: while a sentence is short, the model is told by how much, and insertion is favoured.
  It ends at 1.5 times the wanted length, and never splits a word or follows the final stop.
- `sampling`: the repetition penalty also holds among the masks of one round, but a small word may
  come twice. Lyrics use whole words from the English writer's list.
- `ranking`: to GPT-2's mean loss, with a full stop added, goes half the logarithm of the label
  head's highest replace score. Every second lyric chain ends on its last keyword.

`doubts.replace_scores` gives the label head's chance that each word should be replaced.
"""
