// A line's notes, with a button under them for each syllable.

import { button, el, fill, icon } from "./dom.js";
import { t } from "./locale.js";

const PIXELS_PER_UNIT = 0.41;
const TYPE_SIZE = 42; // In the staff's own units, so that words shrink with their notes.
const CLEARANCE = 0.55; // Between syllables, in ems: room for the box of a lock.
const HAN_SIZE = 1.15;
const STRONG = 2;

/** The first and last slots of the word that is sung on `slot`, and its text. */
export function wordAt(slots, slot) {
  let [first, last] = [slot, slot];
  while (first > 0 && !slots[first - 1].word_end) first -= 1;
  while (last < slots.length - 1 && !slots[last].word_end) last += 1;
  const text = slots.slice(first, last + 1).map((each) => each.text ?? "").join("");
  return { first, last, text };
}

export class Staff {
  #buttons;
  #staff;

  constructor(at, session, onChoose) {
    const { staff, chords } = session.music.lines[at];
    this.#staff = staff;
    const widest = Math.max(...session.music.lines.map((line) => line.staff?.width ?? 0));
    this.#buttons = session.draft.lines[at].slots.map((_, slot) => {
      const choose = ({ currentTarget }) => onChoose(slot, currentTarget);
      const control = button("", choose, { class: "syllable", "aria-expanded": "false" });
      control.tabIndex = slot === 0 ? 0 : -1;
      if (staff) control.style.setProperty("--place", `${100 * staff.places[slot]}%`);
      return control;
    });
    const syllables = el(
      "div",
      {
        class: "syllables",
        role: "toolbar",
        "aria-label": t("Syllables of line {n}", { n: at + 1 }),
        onkeydown: (event) => this.#onKey(event),
      },
      this.#buttons,
    );
    this.element = el("div", { class: "music" }, staff ? engraved(staff, widest, chords, syllables) : syllables);
  }

  show({ slots, problems, rhyme, syllables }, lang) {
    const rhymingFrom = lang === "zh" ? slots.length - 1 : wordAt(slots, slots.length - 1).first;
    const hyphens = slots.map((slot) => (!slot.word_end && /[a-z]$/i.test(slot.text ?? "") ? "-" : ""));
    const widths = slots.map((slot, at) => emsOf((slot.text ?? "") + hyphens[at]) * (lang === "zh" ? HAN_SIZE : 1));
    slots.forEach((slot, at) => {
      const control = this.#buttons[at];
      const own = problems.filter((problem) => problem.slot === at);
      const states = {
        open: !slot.text,
        strong: slot.strength >= STRONG,
        locked: slot.locked,
        rhyming: Boolean(rhyme && slot.text) && syllables === slots.length && at >= rhymingFrom,
        clash: own.length > 0,
        hard: own.some((problem) => problem.hard),
      };
      for (const [name, holds] of Object.entries(states)) control.classList.toggle(name, holds);
      fill(control, slot.text, hyphens[at], slot.locked && slot.word_end && icon("locked"));
      control.style.setProperty("--squeeze", this.#staff ? squeezeOf(at, widths, this.#staff) : 1);
      control.lang = lang;
      control.title = own.map((problem) => problem.message).join("\n");
      control.ariaLabel = [slot.text ?? t("open"), slot.locked && t("locked")].filter(Boolean).join(", ");
    });
  }

  light(slot) {
    this.#buttons.forEach((control, at) => control.classList.toggle("sounding", at === slot));
    this.#buttons[slot]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  #onKey(event) {
    const now = this.#buttons.indexOf(event.target);
    const last = this.#buttons.length - 1;
    const next = this.#buttons[{ ArrowLeft: now - 1, ArrowRight: now + 1, Home: 0, End: last }[event.key]];
    if (!next) return;
    event.preventDefault();
    for (const control of this.#buttons) control.tabIndex = control === next ? 0 : -1;
    next.focus();
  }
}

let ruler = null;

function emsOf(text) {
  if (!ruler) {
    ruler = document.createElement("canvas").getContext("2d");
    ruler.font = `100px ${getComputedStyle(document.body).getPropertyValue("--lyric")}`;
  }
  return ruler.measureText(text).width / 100;
}

/** How much a syllable must shrink to stay clear of its neighbours, and of the staff's ends. */
function squeezeOf(at, widths, { places, width }) {
  const shares = [at - 1, at + 1].map((other) => {
    const apart = (Math.abs((places[other] ?? Number(other > at)) - places[at]) * width) / TYPE_SIZE;
    return apart / ((widths[at] + (widths[other] ?? 0)) / 2 + CLEARANCE);
  });
  return Math.min(1, ...shares);
}

/** Each symbol has the room up to the next, and pushes that on if it needs more. */
function chordRow(chords) {
  const symbols = chords.map(({ text, place }, at) => {
    const symbol = el("span", {}, text);
    symbol.style.setProperty("--room", `${100 * ((chords[at + 1]?.place ?? place) - place)}%`);
    return symbol;
  });
  const row = el("div", { class: "chords", translate: "no" }, symbols);
  row.style.setProperty("--place", `${100 * chords[0].place}%`);
  return row;
}

function engraved({ svg, width, places }, widest, chords, syllables) {
  // The server draws this from pitches and lengths alone; no one's text is in it.
  const picture = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  picture.setAttribute("aria-hidden", "true");
  const staff = el("div", { class: "engraved" }, chords.length > 0 && chordRow(chords), picture, syllables);
  staff.style.setProperty("--width", `${width * PIXELS_PER_UNIT}px`);
  staff.style.setProperty("--share", width / widest); // So that all staves shrink alike.
  staff.style.setProperty("--type", TYPE_SIZE / width);
  const gaps = places.slice(1).map((place, at) => place - places[at]);
  staff.style.setProperty("--least-gap", Math.min(1, ...gaps));
  return staff;
}
