// The plan of a line: what its section says, its image and its last word. All can be typed over.

import { $, el, whenChanged } from "./dom.js";
import { t } from "./locale.js";
import { EditField } from "./typing.js";

export class PlanView {
  #fields = {};
  #inputs = {};
  #meaning = el("p", { class: "hint" });

  constructor(at, session, signal) {
    const n = at + 1;
    const parts = {
      section: [t("What the section says"), t("What the section says, from line {n}", { n })],
      image: [t("Image or event"), t("Image for line {n}", { n })],
      rhyme_word: [t("Last word"), t("Last word of line {n}", { n })],
    };
    for (const [part, [placeholder, label]] of Object.entries(parts)) {
      const attributes = { class: part, placeholder, "aria-label": label, maxlength: 500, autocomplete: "off" };
      this.#inputs[part] = el("input", attributes);
      this.#fields[part] = new EditField(this.#inputs[part], session, { edit: "plan", line: at, part }, { signal });
    }
    this.elements = [el("div", { class: "plan" }, Object.values(this.#inputs)), this.#meaning];
  }

  show({ plan, say }, opensSection) {
    for (const [part, field] of Object.entries(this.#fields)) field.show(plan?.[part] ?? "");
    this.#render(say, opensSection || Boolean(plan?.section));
  }

  #render = whenChanged((say, hasSection) => {
    this.#inputs.section.hidden = !hasSection;
    this.#meaning.hidden = !say;
    this.#meaning.textContent = say ? t("It is to say: {say}", { say }) : "";
  });
}

/** A phone has little room, so there the plan starts hidden. */
export function wirePlan({ on }) {
  const box = $("show-plan");
  const usual = String(getComputedStyle(box.closest("aside")).position !== "static");
  box.checked = (localStorage.getItem("plan") ?? usual) === "true";
  on(box, "change", () => localStorage.setItem("plan", box.checked));
  return () => {};
}
