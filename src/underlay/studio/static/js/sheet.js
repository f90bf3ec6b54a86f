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
    fill($("sheet"), sections.map((section) => sectionOf(section, views, session)));
    focusLine(Math.min(focused, views.length - 1));
    headings()[heading]?.firstElementChild.focus();
  });

  on(player, "change", () => views.forEach((view) => view.showPlayer()));

  return (draft) => {
    build(draft.layout, sectionsOf(draft.lines));
    const labels = [...new Set(draft.lines.map((line) => line.rhyme).filter(Boolean))];
    views.forEach((view, at) => view.show(labels.indexOf(draft.lines[at].rhyme)));
    for (const ask of $("sheet").querySelectorAll("header .ask")) enable(ask, !session.job);
  };
}

function headings() {
  return [...$("sheet").querySelectorAll("header")];
}

function sectionsOf(lines) {
  const sections = [];
  lines.forEach(({ section: name, stanza }, at) => {
    const last = sections.at(-1);
    if (last && last.name === name && last.stanza === stanza) last.lines.push(at);
    else sections.push({ name, stanza, lines: [at] });
  });
  return sections;
}

function sectionOf({ name, lines }, views, session) {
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
  return el("section", { class: "card" }, header, lines.map((at) => views[at].element));
}
