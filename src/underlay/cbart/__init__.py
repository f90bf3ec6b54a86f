"""CBART (He, 2021): a sentence grows around given words, by rounds of parallel edits.

Where we depart from the paper:

- `edits`: examples are made afresh for each batch. Eight in ten have gaps, between whole or
  unfinished words, and wrong tokens among them. Those are like the decoder's own mistakes, not
  drawn evenly from the vocabulary, and half of them are extra, for a fourth label to delete.
- `network`: BART is frozen under a LoRA adapter. It is told the style, and in 60% of examples how
  many tokens are missing. The decoder's loss is taken on the masks alone.
- `refinement`: while a sentence is short, the model is told by how much, and insertion is favoured.
  It ends at 1.5 times the wanted length, and never splits a word or follows the final stop. With no
  wanted length, it stops by the paper's rule. Mending is favoured, and after the first round no
  two edits are side by side.
- `sampling`: the repetition penalty also holds among the masks of one round, but a small word may
  come twice. For news it is 1.3, not 2. Lyrics use whole words from the English writer's list.
- `ranking`: to GPT-2's mean loss, with a full stop added, goes the label head's cost of leaving the
  line unedited. Chains try several lengths, and every second lyric chain ends on its last keyword.

`doubts.replace_scores` gives the label head's chance that each word should be replaced.
"""
