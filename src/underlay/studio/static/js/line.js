// One line: its staff, its words as a field, its verdict, and its tools.

import { el, enable, fill, icon, iconButton, whenChanged } from "./dom.js";
import { t } from "./locale.js";
import { PlanView } from "./plan.js";
import { Staff } from "./staff.js";
import { Tools } from "./tools.js";
import { EditField } from "./typing.js";
import { Verdict } from "./verdict.js";

const HUES = [255, 150, 325, 200, 40, 290, 115];

export class LineView {
  #at;
  #session;
  #player;
  #input;
  #field;
  #staff;
  #tools;
  #verdict;
  #plan;
  #buttons;
  #rhyme = el("span", { class: "rhyme" });
  #count = el("span", { class: "count" });

  constructor(at, { session, player, signal, focusLine }) {
    [this.#at, this.#session, this.#player] = [at, session, player];
    const n = at + 1;
    const actions = {
      play: () => player.toggle(at),
      lock: () => session.edit({ edit: "lock", line: at, locked: !this.#line.locked }),
      again: () => session.ask({ ask: "rewrite", lines: [at] }),
      more: () => this.#tools.toggle(null, this.#buttons.more),
    };
    this.#buttons = {
      play: iconButton("play", t("Play line {n}", { n }), actions.play),
      lock: iconButton("unlocked", t("Lock line {n}", { n }), actions.lock),
      again: iconButton("again", t("Rewrite line {n}", { n }), actions.again),
      more: iconButton("more", t("More for line {n}", { n }), actions.more),
    };
    this.#buttons.more.ariaExpanded = false;
    this.#input = el("input", {
      "aria-label": t("Line {n}", { n }),
      "aria-describedby": `verdict-${n}`,
      autocomplete: "off",
      maxlength: 500,
      onkeydown: (event) => this.#onKey(event, focusLine),
    });
    this.#field = new EditField(this.#input, session, { edit: "type", line: at }, { signal });
    this.#tools = new Tools(at, session);
    this.#staff = new Staff(at, session, (slot, opener) => this.#tools.toggle(slot, opener));
    this.#verdict = new Verdict(at, session);
    this.#plan = new PlanView(at, session, signal);

    const buttons = el("div", { class: "actions" }, this.#count, Object.values(this.#buttons));
    this.element = el(
      "div",
      { class: "line" },
      el("div", { class: "margin" }, el("span", { class: "hint" }, `${n}`), this.#rhyme),
      this.#staff.element,
      el("div", { class: "words" }, el("div", { class: "entry" }, this.#input, buttons), this.#verdict.elements, this.#plan.elements),
      this.#tools.element,
    );
    this.showPlayer();
  }

  get #line() {
    return this.#session.draft.lines[this.#at];
  }

  get staff() {
    return this.#staff.element;
  }

  focus() {
    this.#input.focus();
  }

  /** `rhyme` numbers the line's rhyme among those of the song, or is -1. */
  show(rhyme, opensSection) {
    const { draft, job } = this.#session;
    const awaited = Boolean(job) && this.#line.awaited;
    this.#field.show(this.#line.text ?? "");
    this.#plan.show(this.#line, opensSection);
    this.#render(this.#line, draft.lang, rhyme, awaited, Boolean(job));
  }

  showPlayer() {
    const { playing, sounding } = this.#player;
    this.#renderPlayer(playing === this.#at, sounding?.line === this.#at ? sounding.slot : null);
  }

  #renderPlayer = whenChanged((playing, slot) => {
    this.#setToggle("play", playing, playing ? "stop" : "play");
    this.#staff.light(slot);
  });

  #render = whenChanged((line, lang, rhyme, awaited, busy) => {
    const { classList, style } = this.element;
    const misfit = Boolean(line.text) && line.syllables !== line.slots.length;
    const states = { misfit, awaited, rhymed: rhyme >= 0, unsure: line.status === "unsure" };
    for (const [name, holds] of Object.entries(states)) classList.toggle(name, holds);
    style.setProperty("--hue", HUES[rhyme % HUES.length] ?? 0);

    this.#rhyme.textContent = line.rhyme ?? "";
    this.#rhyme.title = line.rhyme ? t("Rhyme {label}", { label: line.rhyme }) : "";
    const counts = { typed: line.syllables, slots: line.slots.length };
    this.#count.textContent = `${counts.typed}/${counts.slots}`;
    this.#count.title = t("{typed} of {slots} syllables", counts);
    this.#input.lang = lang;
    this.#input.placeholder = awaited ? t("Writing…") : t("{slots} syllables", counts);
    this.#input.ariaInvalid = misfit;
    this.#setToggle("lock", line.locked, line.locked ? "locked" : "unlocked");
    enable(this.#buttons.lock, Boolean(line.text));
    enable(this.#buttons.again, !busy && !line.locked);
    this.#staff.show(line, lang);
    this.#verdict.show(line, lang, misfit);
    this.#tools.refresh();
  });

  #setToggle(name, pressed, picture) {
    const control = this.#buttons[name];
    if (control.ariaPressed !== String(pressed)) fill(control, icon(picture));
    control.ariaPressed = pressed;
  }

  #onKey(event, focusLine) {
    if (event.isComposing) return;
    const step = { ArrowUp: -1, ArrowDown: 1, Enter: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.#buttons.again.click();
    else if (event.key === "Enter" && event.shiftKey) this.#buttons.play.click();
    else focusLine(this.#at + step);
  }
}
