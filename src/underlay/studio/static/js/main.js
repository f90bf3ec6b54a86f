// Shows the start page, or the draft that the address names.

import { $, icon, ignoreStrayClicks } from "./dom.js";
import { openEditor } from "./editor.js";
import { translatePage } from "./locale.js";
import { showError } from "./notices.js";
import { showStart } from "./start.js";

let visit = new AbortController();

async function route() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const id = location.hash.slice(1);
  try {
    await (id ? openEditor(id, signal) : showStart());
  } catch (error) {
    showError(error);
    if (id) return location.replace("#");
  }
  if (signal.aborted) return;
  $("start").hidden = Boolean(id);
  $("editor").hidden = $("toolbar").hidden = !id;
  scrollTo(0, 0);
}

translatePage($("locale"));
for (const control of document.querySelectorAll("[data-icon]")) {
  control.prepend(icon(control.dataset.icon));
  if (control.ariaLabel) control.title = control.ariaLabel;
}
ignoreStrayClicks();
addEventListener("hashchange", route);
route();
