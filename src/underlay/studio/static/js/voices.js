// What to call a voice of a file.

import { t } from "./locale.js";

/** The first General MIDI program of each instrument. */
const INSTRUMENTS = [
  [0, t("Piano")], [4, t("Electric piano")], [6, t("Harpsichord")], [7, t("Clavinet")],
  [8, t("Celesta")], [9, t("Glockenspiel")], [10, t("Music box")], [11, t("Vibraphone")],
  [12, t("Marimba")], [13, t("Xylophone")], [14, t("Bells")], [15, t("Dulcimer")],
  [16, t("Organ")], [21, t("Accordion")], [22, t("Harmonica")], [23, t("Accordion")],
  [24, t("Guitar")], [26, t("Electric guitar")], [32, t("Bass")], [40, t("Violin")],
  [41, t("Viola")], [42, t("Cello")], [43, t("Double bass")], [44, t("Strings")],
  [46, t("Harp")], [47, t("Timpani")], [48, t("Strings")], [52, t("Choir")],
  [53, t("Voice")], [55, t("Orchestra")], [56, t("Trumpet")], [57, t("Trombone")],
  [58, t("Tuba")], [59, t("Trumpet")], [60, t("Horn")], [61, t("Brass")],
  [64, t("Saxophone")], [68, t("Oboe")], [69, t("Cor anglais")], [70, t("Bassoon")],
  [71, t("Clarinet")], [72, t("Piccolo")], [73, t("Flute")], [74, t("Recorder")],
  [75, t("Pan flute")], [76, t("Bottle")], [77, t("Shakuhachi")], [78, t("Whistle")],
  [79, t("Ocarina")], [80, t("Synth lead")], [88, t("Synth pad")], [96, t("Synth effect")],
  [104, t("Sitar")], [105, t("Banjo")], [106, t("Shamisen")], [107, t("Koto")],
  [108, t("Kalimba")], [109, t("Bagpipe")], [110, t("Fiddle")], [111, t("Shehnai")],
  [112, t("Percussion")], [120, t("Sound effect")],
];

export function nameOf({ label, name, program, track, channel, part }) {
  const instrument = program !== null && INSTRUMENTS.findLast(([first]) => first <= program)[1];
  const places = [
    part === null && track !== null && t("track {track}", { track }),
    channel !== null && t("channel {channel}", { channel }),
    part !== null && t("part {part}", { part }),
  ];
  // Older drafts have a voice's name only in its label.
  const names = new Set([name || /\((.*)\)$/.exec(label)?.[1], instrument].filter(Boolean));
  const place = places.filter(Boolean).join(" ");
  return names.size > 0 ? `${[...names].join(" · ")} (${place})` : place;
}
