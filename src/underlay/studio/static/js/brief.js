// The brief, and the two buttons that write to it.

import { $, enable } from "./dom.js";
import { t } from "./locale.js";
import { onTyped, sameWords } from "./typing.js";

const TEXTS = ["theme", "style", "keywords", "hook", "rhyme", "avoid"];
const SWITCHES = ["echo", "explicit"];
const LANGUAGES = {
  "": { lang: null, traditional: null },
  en: { lang: "en", traditional: null },
  zh: { lang: "zh", traditional: false },
  "zh-Hant": { lang: "zh", traditional: true },
};

export function wireBrief({ session, on, signal }) {
  const form = $("brief");
  const fields = form.elements;
  let shown = {};
  let isComposing = false;
  on(form, "compositionstart", () => (isComposing = true));
  on(form, "compositionend", () => (isComposing = false));
  // Another tab may change a field, which the next keystroke here must not change back.
  const showChanges = (brief) => {
    for (const name of TEXTS) {
      const isNews = brief[name] !== shown[name] && !sameWords(brief[name], fields[name].value);
      if (isNews || !(name in shown)) fields[name].value = brief[name];
    }
    fields.language.value = brief.traditional ? "zh-Hant" : (brief.lang ?? "");
    fields.hook_at.value = brief.hook_at;
    for (const name of SWITCHES) fields[name].checked = brief[name];
    shown = brief;
  };
  $("brief-error").hidden = true;
  // On a phone the brief stands above the song, and would push its words off the screen.
  const isStacked = getComputedStyle(form.closest("aside")).position === "static";
  form.parentElement.open = !(isStacked && session.draft.lines.some((line) => line.text));

  const showRefusal = (error) => {
    $("brief-error").hidden = !error;
    $("brief-error").textContent = error?.message ?? "";
  };
  const save = () => {
    const texts = Object.fromEntries(TEXTS.map((name) => [name, fields[name].value.replace(/\s*\n\s*/g, " ")]));
    const switches = Object.fromEntries(SWITCHES.map((name) => [name, fields[name].checked]));
    const body = { ...texts, ...switches, ...LANGUAGES[fields.language.value], hook_at: fields.hook_at.value };
    session.type(form, "PUT", "/brief", body).then(showRefusal, showRefusal);
  };
  onTyped(form, save, { signal });

  // The server still has the last brief that it could take, which is not the one on the screen.
  const ask = (ask) => {
    if ($("brief-error").hidden) return session.ask({ ask });
    form.parentElement.open = true;
    return fields.rhyme.focus();
  };
  on($("write"), "click", () => ask(hasGaps(session.draft) ? "finish" : "rewrite"));
  on($("rewrite"), "click", () => ask("rewrite"));
  on(form, "keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    if (hasGaps(session.draft)) $("write").click();
  });

  return (draft) => {
    if (!isComposing && !session.isUnsaved(form)) showChanges(draft.brief);
    const hasWords = draft.lines.some((line) => line.text);
    const onward = hasGaps(draft) ? t("Finish the song") : t("Rewrite all unlocked");
    $("write").lastElementChild.textContent = hasWords ? onward : t("Write the song");
    $("rewrite").hidden = !(hasWords && hasGaps(draft));
    enable($("write"), !session.job);
    enable($("rewrite"), !session.job);
    fields.rhyme.placeholder = draft.scheme ?? t("As the lyric rhymes");
  };
}

function hasGaps(draft) {
  return draft.lines.some((line) => !line.finished && !line.locked);
}
