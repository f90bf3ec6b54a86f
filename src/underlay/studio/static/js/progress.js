// How far the writer has got, and the button that stops it.

import { $ } from "./dom.js";
import { t } from "./locale.js";

const megabytes = (bytes) => Math.round(bytes / 1e6);

export function wireProgress({ session, on, signal }) {
  let cancelled = null;
  let asker = null;
  const render = () => {
    const { job } = session;
    if (job && $("job").hidden) asker = document.activeElement;
    // The keyboard's place would be lost with the button.
    if (!job && $("job").contains(document.activeElement)) giveFocusBack(asker);
    $("job").hidden = !job;
    if (!job) return;
    const [text, done, total] = job.id === cancelled ? [t("Stopping…")] : describe(job);
    if ($("job-text").textContent !== text) $("job-text").textContent = text;
    if (done && total) $("job-progress").value = done / total;
    else $("job-progress").removeAttribute("value");
  };
  on($("cancel"), "click", () => {
    cancelled = session.job.id;
    session.cancel();
    render();
  });
  signal.addEventListener("abort", () => ($("job").hidden = true));
  return render;
}

function giveFocusBack(asker) {
  asker?.focus();
  if ($("job").contains(document.activeElement)) $("write").focus();
}

function describe({ state, ahead, download, lines, written }) {
  if (state === "waiting") return [t("Waiting, number {ahead} in the queue", { ahead })];
  if (download) {
    const sizes = { done: megabytes(download.done), size: download.size ? megabytes(download.size) : "?" };
    return [t("Downloading the model, once only: {done} of {size} MB", sizes), download.done, download.size];
  }
  if (written.length === 0) return [t("Writing…")];
  const counts = { done: written.length, total: lines.length };
  return [t("Written {done} of {total} lines", counts), counts.done, counts.total];
}
