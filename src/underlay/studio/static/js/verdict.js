// What is wrong with a line, how sure the writer was, and what else it thought of.

import { button, el, enable, fill, icon, whenChanged } from "./dom.js";
import { t } from "./locale.js";

export class Verdict {
  #at;
  #session;
  #notes;
  #bend;
  #reword;
  #mends = el("div", { class: "row" });
  #summary = el("summary");
  #choices = el("div", { class: "choices" });
  #alternatives = el("details", { class: "alternatives" }, this.#summary, this.#choices);

  constructor(at, session) {
    [this.#at, this.#session] = [at, session];
    this.#notes = el("ul", { class: "verdict", id: `verdict-${at + 1}` });
    this.#bend = button(t("Bend the tune"), () => session.edit({ edit: "bend", line: at }));
    this.#reword = button(t("Change the words"), () => session.ask({ ask: "finish", lines: [at] }));
    fill(this.#mends, this.#bend, this.#reword);
    this.elements = [this.#notes, this.#mends, this.#alternatives];
  }

  show({ problems, repeats, status, confidence, alternatives, locked }, lang, misfit) {
    const note = (kind, picture, text) => el("li", { class: kind }, picture && icon(picture), text);
    const problem = ({ hard, message }) =>
      hard ? note("hard", "warning", message) : note("soft", "clash", message);
    const sureness = confidence !== null && t("{percent}% likely a keeper", { percent: Math.round(100 * confidence) });
    const isUnsure = status === "unsure";
    fill(
      this.#notes,
      isUnsure && note("doubt", "warning", [t("Unsure"), sureness].filter(Boolean).join(" · ")),
      // A return has the problems of the line that it repeats, and need not list them again.
      problems.filter(({ hard }) => hard || repeats === null).map(problem),
      repeats !== null && note("", null, t("Sings line {n} again", { n: repeats + 1 })),
    );
    this.#mends.hidden = !problems.some(({ code }) => code?.endsWith("_or_bend"));
    enable(this.#reword, !locked && !this.#session.job);
    this.#alternatives.hidden = alternatives.length === 0;
    const count = t("Alternatives ({count})", { count: alternatives.length });
    this.#summary.textContent = sureness && !isUnsure ? `${count} · ${sureness}` : count;
    this.#showChoices(alternatives, lang);
    // What the writer offers for a line of the wrong length is a mend, which waits to be taken.
    if (isUnsure || misfit) this.#alternatives.open = true;
  }

  #showChoices = whenChanged((alternatives, lang) => {
    const focused = [...this.#choices.children].indexOf(document.activeElement);
    const take = (text) => this.#session.edit({ edit: "take", line: this.#at, text });
    fill(this.#choices, alternatives.map((text) => button(text, () => take(text), { lang })));
    this.#choices.children[focused]?.focus();
  });
}
