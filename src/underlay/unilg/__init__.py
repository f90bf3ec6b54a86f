"""UniLG (Qian et al., ACL 2023): lyrics from a compound template.

Where we depart from the paper, and why:

- The writer is a small network trained from scratch, with rotary positions and an embedding of
  character pairs, so that it trains on two cores and ships. `--backbone` takes any T5.
- The template adds section and rhyme hints, a title and keywords: a theme needs a handle, and a
  line reads better if it knows its rhyme from the start.
- Masks are mixed: all (40%), all but a few words (38%), the paper's 85% (15%), or a span a line
  (7%). In use, the template is almost empty or almost full.
- The labels have beats alone, so a bar starts where the beat falls, or where a line starts no later
  than the last ended. Other metres map onto 4/4 by strength.
- Beats are drawn at temperature 1, not from the top two, to be as varied as real rhythms.
- English is an adapter that steers a frozen model, whose grammar two cores could not teach.
- The search enforces the format, since a line with the wrong count cannot be sung.
- Lyric-to-Beat is small, and is told words, tones and metre, since there are few aligned songs.
- The writer learns each line once, since repeats teach it to loop and a chorus is copied by rule.
  The ablations see whole songs.
- The cycle loss crosses the lyric by a straight-through Gumbel sample, which a frozen Lyric-to-Beat
  reads, on four templates a batch. Whole batches would add a tenth to each step.
- Lyric-to-Structure is an encoder over lines, since there are few labelled songs.
- Integrity is scored by counts of line endings, since the template tells the writer where lines
  end.
"""
