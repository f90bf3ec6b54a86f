// The tools for a whole line.

import { button, el, enable, fill, whenChanged } from "./dom.js";
import { t } from "./locale.js";

export function lineTools({ session, line }) {
  const now = () => session.draft.lines[line];
  const edit = (name, more) => () => session.edit({ edit: name, line, ...more });

  const words = el("input", { "aria-label": t("Words to use"), placeholder: t("Words, parted by commas"), required: "" });
  const around = el("button", {}, t("Write around them"));
  const ideas = el("div", { class: "choices", lang: session.draft.lang });
  const grow = button(t("Loose ideas"), async () => {
    if (!words.reportValidity()) return;
    const job = await session.ask({ ask: "ideas", line, words: words.value });
    fill(ideas, (job?.ideas ?? []).map((text) => button(text, edit("take", { text }))));
  }, { title: t("Lines grown freely from these words. They may need trimming to fit.") });

  const wish = el("input", { "aria-label": t("Wish"), placeholder: t("Sadder, no moon"), maxlength: 500, required: "" });
  const again = el("button", {}, t("Ask again with this wish"));
  const meaning = el("input", { "aria-label": t("Meaning"), placeholder: t("What the line should say"), maxlength: 500 });
  meaning.value = now().say ?? "";
  const tell = el("button", {}, t("Say this"));
  const sayIt = async () => {
    await session.edit({ edit: "say", line, text: meaning.value });
    if (now().say) session.ask({ ask: "rewrite", lines: [line] });
  };

  const form = el("div", { class: "row" });
  const showForm = whenChanged((typed, repeats) => {
    const { lines, has_notes } = session.draft;
    const slots = now().slots.length;
    const resize = (label, syllables) => button(label, edit("resize", { syllables }));
    const hadFocus = form.contains(document.activeElement);
    fill(
      form,
      line < lines.length - 1 && button(t("Join with the next line"), edit("join")),
      line > 0 && startsNoSection(lines, line) && button(t("Start a section here"), edit("section", { section: "verse" })),
      line > 0 && !startsNoSection(lines, line) && button(t("Remove the section break above"), edit("unbreak")),
      repeats !== null && button(t("Give it its own words"), edit("repeat", { of: null })),
      repeats === null && repeatPicker(session, line),
      !has_notes && [
        typed > 0 && typed !== slots && resize(t("Make it {count} syllables", { count: typed }), typed),
        resize(t("A syllable more"), slots + 1),
        slots > 1 && resize(t("A syllable fewer"), slots - 1),
        button(t("Add a line below"), edit("insert")),
        lines.length > 1 && button(t("Remove the line"), edit("remove")),
      ].filter(Boolean),
    );
    if (hadFocus) form.firstElementChild?.focus();
  });

  const update = () => {
    for (const ask of [around, again, tell]) enable(ask, !session.job && !now().locked);
    enable(grow, !session.job);
    showForm(now().syllables, now().repeats);
  };
  const asks = [
    row(() => session.ask({ ask: "around", line, words: words.value }), words, around, grow),
    ideas,
    row(() => session.ask({ ask: "rewrite", lines: [line], wish: wish.value }), wish, again),
    row(sayIt, meaning, tell),
  ];
  return { parts: [...asks, form], update };
}

function row(act, ...controls) {
  const onsubmit = (event) => {
    event.preventDefault();
    act();
  };
  return el("form", { class: "row", onsubmit }, ...controls);
}

function startsNoSection(lines, at) {
  return ["section", "stanza"].every((key) => lines[at][key] === lines[at - 1][key]);
}

function repeatPicker(session, line) {
  const { lines } = session.draft;
  const options = lines.slice(0, line).flatMap(({ slots, repeats }, at) =>
    slots.length === lines[line].slots.length && repeats === null
      ? el("option", { value: at }, t("Line {n}", { n: at + 1 }))
      : [],
  );
  const label = t("Sing an earlier line again");
  const prompt = el("option", { value: "", disabled: "", selected: "" }, label);
  const picker = el("select", { "aria-label": label, required: "" }, prompt, options);
  // An arrow key changes a closed list at once, so nothing happens until the button is pressed.
  const repeat = () => session.edit({ edit: "repeat", line, of: Number(picker.value) });
  return options.length > 0 && row(repeat, picker, el("button", {}, t("Sing it here")));
}
