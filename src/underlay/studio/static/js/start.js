// The start page: the ways to begin a song, and the songs begun so far.

import { call } from "./api.js";
import { $, el, fill, icon, iconButton } from "./dom.js";
import { locale, t } from "./locale.js";
import { clearError, showError } from "./notices.js";
import { Recording } from "./recording.js";

let recording = null;
let recorded = null;
let isBeginning = false;

export async function showStart() {
  document.title = "Underlay";
  showRecording();
  const drafts = await call("GET", "drafts");
  $("recent").hidden = drafts.length === 0;
  fill($("drafts"), drafts.map(draftItem));
}

function draftItem({ id, title, opening, updated, file, theme }) {
  const name = (title !== file && title) || theme || opening || file || t("Untitled");
  const style = { dateStyle: "medium", timeStyle: "short" };
  const when = new Date(updated * 1000).toLocaleString(locale, style);
  const about = el("span", { class: "hint" }, [when, opening, file].filter((fact) => fact && fact !== name).join(" · "));
  const remove = () => {
    if (!confirm(t("Delete “{name}” for good?", { name }))) return;
    call("DELETE", `drafts/${id}`).then(showStart).catch(showError);
  };
  return el(
    "li",
    {},
    el("a", { href: `#${id}` }, el("strong", {}, name), about),
    iconButton("delete", t("Delete “{name}”", { name }), remove),
  );
}

/** Starts a song from each body, and opens the first. */
async function begin(path, ...bodies) {
  if (isBeginning) return showError(new Error(t("A song is being read. Wait for it, then try again.")));
  isBeginning = true;
  clearError();
  $("start-status").textContent = t("Reading…");
  const ids = [];
  const notices = [];
  for (const body of bodies) {
    // A recording's name is ours, and would mean nothing in a message.
    const explain = (error) => notices.push((body.get?.("file") === recorded && error.cause) || error.message);
    await call("POST", path, body).then(({ id }) => ids.push(id), explain);
  }
  if (ids.length > 1) notices.push(t("Each file became a song. The first is open, and the others are under “Your songs”."));
  if (notices.length > 0) showError(new Error(notices.join(" ")));
  if (ids.length > 0) location.hash = ids[0];
  $("start-status").textContent = "";
  isBeginning = false;
}

function upload(...files) {
  const forms = files.map((file) => {
    const form = new FormData();
    form.append("file", file);
    return form;
  });
  return begin("uploads", ...forms);
}

function showRecording() {
  const [name, label] = recording ? ["stop", t("Stop and use it")] : ["microphone", t("Hum or sing")];
  fill($("record"), icon(name), label);
  $("discard").hidden = !recording;
  $("start-status").textContent = recording ? t("Recording. Sing a “da” for each syllable.") : "";
}

async function stopRecording() {
  const stopped = recording?.stop();
  recording = null;
  showRecording();
  return stopped;
}

async function toggleRecording() {
  if (recording) return upload((recorded = await stopRecording()));
  clearError();
  recording = await Recording.start();
  return showRecording();
}

$("record").addEventListener("click", () => toggleRecording().catch(showError));
$("discard").addEventListener("click", () => stopRecording().catch(() => {}));
addEventListener("hashchange", () => stopRecording().catch(() => {}));

$("choose").addEventListener("click", () => $("file").click());
$("file").addEventListener("change", async ({ target }) => {
  if (target.files.length) await upload(target.files[0]);
  target.value = "";
});

for (const start of ["lyric", "metre"]) {
  $(`from-${start}`).addEventListener("submit", (event) => {
    event.preventDefault();
    begin("drafts", { start, ...Object.fromEntries(new FormData(event.target)) });
  });
}

$("start").addEventListener("click", ({ target }) => {
  const { example, blank } = target.dataset;
  if (example) begin("drafts", { start: "example", example });
  if (blank) begin("drafts", { start: "nothing", lang: blank });
});

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
    if (type === "drop") upload(...event.dataTransfer.files);
  });
}
