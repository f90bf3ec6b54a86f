// Text fields that are saved as one types.

import { showError } from "./notices.js";

const newGesture = () => Math.random().toString(36).slice(2);

/** Call `save` at each change, but not while an input method is still composing a word. */
export function onTyped(target, save, options) {
  target.addEventListener("input", (event) => event.isComposing || save(), options);
  target.addEventListener("compositionend", save, options);
}

/** Whether they differ only in what the server tidies, such as spaces and quotes. */
export function sameWords(...texts) {
  const [one, other] = texts.map((text) => text.normalize("NFKC").replace(/[^\p{L}\p{N}]/gu, ""));
  return one === other;
}

/** A field whose every keystroke is an edit. One stay in the field is one step of undo. */
export class EditField {
  #input;
  #session;
  #typedHere = false;
  #isComposing = false;
  #gesture = newGesture();

  constructor(input, session, edit, options) {
    this.#input = input;
    this.#session = session;
    input.dataset.undo = "draft";
    const save = () => {
      const body = { ...edit, text: input.value };
      session.type(input, "POST", session.editRoute(this.#gesture), body).catch(showError);
    };
    onTyped(input, save, options);
    input.addEventListener("compositionstart", () => (this.#isComposing = true), options);
    input.addEventListener("compositionend", () => (this.#isComposing = false), options);
    input.addEventListener("input", () => (this.#typedHere = true), options);
    input.addEventListener("blur", () => this.#letGo(), options);
    session.addEventListener("command", () => this.#letGo(), options);
  }

  /** Tidying must not move the caret of one who is typing, but other words always show. */
  show(text) {
    if (this.#isComposing || this.#session.isUnsaved(this.#input)) return;
    if (this.#typedHere && sameWords(text, this.#input.value)) return;
    if (this.#input.value !== text) this.#input.value = text;
  }

  #letGo() {
    this.#typedHere = false;
    this.#gesture = newGesture();
  }
}
