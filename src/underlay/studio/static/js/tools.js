// The drawer under a line, which holds the tools for one of its words or for the whole line.

import { el, fill, iconButton } from "./dom.js";
import { lineTools } from "./line-tools.js";
import { t } from "./locale.js";
import { wordTools } from "./word-tools.js";

let openDrawer = null;

export class Tools {
  #at;
  #session;
  #opener = null;
  #update = null;

  constructor(at, session) {
    [this.#at, this.#session] = [at, session];
    const onkeydown = (event) => event.key === "Escape" && this.#close();
    this.element = el("div", { class: "tools", role: "group", hidden: "", onkeydown });
  }

  /** Open the tools for a slot, or for the line if `slot` is null; or close them if they are open. */
  toggle(slot, opener) {
    const wasOpen = this.#opener === opener;
    openDrawer?.#close();
    if (wasOpen) return;
    const close = iconButton("close", t("Close"), () => this.#close(), "close");
    const place = { session: this.#session, line: this.#at, slot };
    const { parts, update } = slot === null ? lineTools(place) : wordTools(place);
    [openDrawer, this.#opener, this.#update] = [this, opener, update];
    fill(this.element, parts, close);
    update();
    this.element.ariaLabel = opener.ariaLabel;
    this.element.hidden = false;
    opener.ariaExpanded = true;
    this.element.querySelector("input, button:not([hidden])").focus();
  }

  refresh() {
    this.#update?.();
  }

  #close() {
    if (this.element.contains(document.activeElement)) this.#opener.focus();
    this.#opener.ariaExpanded = false;
    this.element.hidden = true;
    fill(this.element);
    [openDrawer, this.#opener, this.#update] = [null, null, null];
  }
}
