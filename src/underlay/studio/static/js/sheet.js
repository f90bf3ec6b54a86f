// The song as sections of lines. They are built anew only when the form of the song changes.

import { $, button, el, enable, fill, icon, whenChanged } from "./dom.js";
import { LineView } from "./line.js";
import { t } from "./locale.js";

const SECTIONS = {
  intro: t("Intro"),
  verse: t("Verse"),
  "pre-chorus": t("Pre-chorus"),
  chorus: t("Chorus"),
  bridge: t("Bridge"),
  outro: t("Outro"),
};

export function wireSheet({ session, player, on, signal }) {
  let views = [];
  let building = new AbortController();

  const build = whenChanged((_layout, sections) => {
    const focused = views.findIndex((view) => view.element.contains(document.activeElement));
    const heading = headings().indexOf(document.activeElement.closest("#sheet header"));
    player.stop();
    building.abort();
    building = new AbortController();
    const shared = { session, player, signal: AbortSignal.any([signal, building.signal]) };
    const focusLine = (at) => views[at]?.focus();
    views = session.draft.lines.map((_, at) => new LineView(at, { ...shared, focusLine }));
    const add = button(t("Add a verse"), () => session.command("POST", "/verses"), { class: "quiet" });
    fill($("sheet"), sections.map((section) => sectionOf(section, views, session)), add);
    focusLine(Math.min(focused, views.length - 1));
    headings()[heading]?.firstElementChild.focus();
  });

  on(player, "change", () => views.forEach((view) => view.showPlayer()));

  return (draft) => {
    const sections = sectionsOf(draft.lines);
    const openings = new Set(sections.flatMap(({ rows }) => rows[0]));
    build(draft.layout, sections);
    const labels = [...new Set(draft.lines.map((line) => line.rhyme).filter(Boolean))];
    views.forEach((view, at) => view.show(labels.indexOf(draft.lines[at].rhyme), openings.has(at)));
    for (const ask of $("sheet").querySelectorAll("header .ask")) enable(ask, !session.job);
  };
}

function headings() {
  return [...$("sheet").querySelectorAll("header")];
}

/** A row has the lines, one from each verse, that are sung at one place in the tune. */
function sectionsOf(lines) {
  const rows = [];
  let place = 0;
  lines.forEach(({ verse }, at) => {
    place = verse === lines[at - 1]?.verse ? place + 1 : 0;
    (rows[place] ??= []).push(at);
  });
  const sections = [];
  for (const row of rows) {
    const { section: name, stanza } = lines[row[0]];
    const last = sections.at(-1);
    if (last && last.name === name && last.stanza === stanza) last.rows.push(row);
    else sections.push({ name, stanza, rows: [row] });
  }
  return sections;
}

function sectionOf({ name, rows }, views, session) {
  const lines = rows.flat().sort((a, b) => a - b);
  const [line] = lines;
  const names = Object.hasOwn(SECTIONS, name) ? SECTIONS : { "": name ?? t("Section"), ...SECTIONS };
  const rename = ({ target }) => session.edit({ edit: "section", line, section: target.value });
  const select = el(
    "select",
    { class: "quiet", "aria-label": t("Section from line {n}", { n: line + 1 }), onchange: rename },
    Object.entries(names).map(([value, label]) =>
      el("option", { value, disabled: value ? null : "" }, label),
    ),
  );
  select.value = Object.hasOwn(SECTIONS, name) ? name : "";
  const reprise = () => session.edit({ edit: "reprise", line });
  const rewrite = () => session.ask({ ask: "rewrite", lines });
  const header = el(
    "header",
    {},
    select,
    !session.draft.has_notes && button(t("Repeat at the end"), reprise, { class: "quiet" }),
    button([icon("again"), t("Rewrite section")], rewrite, { class: "quiet ask" }),
  );
  const rowOf = (row) => (row.length > 1 ? sideBySide(row, views, session) : views[row[0]].element);
  return el("section", { class: "card" }, header, rows.map(rowOf));
}

/** The verses of one line of the tune. Its staff has the words of the one that was last entered. */
function sideBySide(row, views, session) {
  const staff = el("div", { class: "staff" });
  const cells = row.map((at) => {
    const { element, staff: own } = views[at];
    element.dataset.verse = t("Verse {n}", { n: session.draft.lines[at].verse });
    element.addEventListener("focusin", () => staff.contains(own) || fill(staff, own));
    own.remove();
    return element;
  });
  fill(staff, views[row[0]].staff);
  return el("div", { class: "verses" }, staff, cells);
}
