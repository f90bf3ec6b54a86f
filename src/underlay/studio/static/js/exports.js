// The export menu.

import { fetchOk, lacksVoice } from "./api.js";
import { $, button, el, fill, whenChanged } from "./dom.js";
import { t } from "./locale.js";
import { showError } from "./notices.js";

const NAMES = {
  mid: "MIDI",
  kar: t("Karaoke MIDI"),
  musicxml: "MusicXML",
  mxl: t("Compressed MusicXML"),
  json: t("Underlay song"),
  txt: t("Text"),
  lrc: t("Timed lyrics"),
  cho: "ChordPro",
  pdf: t("Sheet to print"),
  svg: t("Sheet as a picture"),
  wav: t("Sung demo"),
  mp3: t("Sung demo"),
  ogg: t("Sung demo"),
  flac: t("Sung demo"),
  abc: "ABC",
  ustx: "OpenUtau",
  ust: "UTAU",
  svp: "Synthesizer V",
};

export function wireExports({ session, on }) {
  const menu = $("export");
  const close = () => {
    if (menu.contains(document.activeElement)) menu.firstElementChild.focus();
    menu.open = false;
  };
  on(document, "click", (event) => menu.contains(event.target) || close());
  on(menu, "keydown", (event) => event.key === "Escape" && close());

  const item = (suffix) => {
    const label = [NAMES[suffix] ?? suffix, el("span", { class: "hint" }, `.${suffix}`)];
    const save = async ({ currentTarget: pressed }) => {
      if (pressed.ariaBusy) return;
      pressed.ariaBusy = "true"; // A whole song takes a while to sing.
      await download(session, suffix).catch(showError);
      pressed.ariaBusy = null;
      close();
    };
    return el("li", {}, button(label, save));
  };
  const showFormats = whenChanged((suffixes) => fill($("exports"), suffixes.map(item)));

  return (draft) => {
    showFormats(draft.exports);
    const lines = draft.lines.flatMap((line, at) => (line.syllables > line.slots.length ? at + 1 : []));
    $("export-warning").hidden = lines.length === 0;
    $("export-warning").textContent = t("Too many syllables in line {lines}. A score puts them on the last note.", {
      lines: lines.join(", "),
    });
  };
}

async function download(session, suffix) {
  const get = async () => fetchOk("GET", await session.pathTo(`/exports/${suffix}`));
  const response = await get().catch(async (error) => {
    if (!lacksVoice(error)) throw error;
    const job = await session.ask({ ask: "voice" });
    return job?.state === "done" ? get() : null;
  });
  if (!response) return;
  const name = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  const href = URL.createObjectURL(await response.blob());
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
