// The tools for a word, and for the note that it is sung on.

import { call } from "./api.js";
import { button, el, enable, fill } from "./dom.js";
import { t } from "./locale.js";
import { wordAt } from "./staff.js";

export function wordTools({ session, line, slot }) {
  const now = () => session.draft.lines[line];
  const edit = (name, more) => () => session.edit({ edit: name, line, slot, ...more?.() });
  const word = el("strong");
  const again = button("", () => session.ask({ ask: "word", line, slot }));
  const lock = button("", edit("lock", () => ({ locked: !now().slots[slot].locked })));
  const notes = [
    slot > 0 && button(t("Start a new line here"), edit("split")),
    slot > 0 && session.draft.has_notes && button(t("Hold the syllable before"), edit("hold")),
    now().slots[slot].notes > 1 && button(t("A syllable for each note"), edit("release")),
    session.draft.has_notes && button(t("Split the note in two"), edit("divide")),
  ];

  const update = () => {
    const { text, locked } = now().slots[slot];
    word.textContent = wordAt(now().slots, slot).text || t("Syllable {n}", { n: slot + 1 });
    again.textContent = text ? t("Another word") : t("Find a word");
    lock.textContent = locked ? t("Unlock word") : t("Lock word");
    lock.hidden = !text;
    enable(again, !session.job && !locked && !now().locked);
  };
  const parts = [el("div", { class: "row" }, word, again, lock, notes), ...rhymeFinder(session, line, slot)];
  return { parts, update };
}

function rhymeFinder(session, line, slot) {
  const sound = el("input", { "aria-label": t("Rhyme with"), placeholder: t("Rhyme with (optional)") });
  const status = el("span", { class: "hint", role: "status" });
  const found = el("div", { class: "choices", lang: session.draft.lang });
  let askedOf = null;

  const choice = ({ word, line: text, perfect }) =>
    button(perfect ? word : `≈ ${word}`, () => take(text), { class: perfect ? null : "near" });
  // Each choice is a whole line, so none may be taken once the line has been changed otherwise.
  const take = async (text) => {
    if (session.draft.lines[line].text !== askedOf) return search();
    await session.edit({ edit: "take", line, text });
    askedOf = session.draft.lines[line].text;
  };
  const search = async () => {
    status.textContent = t("Looking…");
    try {
      const query = new URLSearchParams({ line, slot, sound: sound.value });
      const rhymes = await call("GET", await session.pathTo(`/rhymes?${query}`));
      askedOf = session.draft.lines[line].text;
      fill(found, rhymes.words.map(choice));
      status.textContent = rhymes.words.length
        ? t("These fit here and rhyme with “{sound}”. ≈ marks a near rhyme.", rhymes)
        : t("No rhyme for “{sound}” fits here.", rhymes);
    } catch (error) {
      fill(found);
      status.textContent = error.message;
    }
  };
  const onsubmit = (event) => {
    event.preventDefault();
    search();
  };
  return [el("form", { class: "row", onsubmit }, sound, el("button", {}, t("Find rhymes")), status), found];
}
