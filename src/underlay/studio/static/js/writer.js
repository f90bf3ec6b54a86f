// Which writer is asked, what it has yet to download, and where the words go.

import { call } from "./api.js";
import { $, el, fill, whenChanged } from "./dom.js";
import { t } from "./locale.js";

export function wireWriter({ session, on }) {
  const select = $("writer");
  let [writers, endpoint] = [[], null];

  const showChoice = () => {
    const { obstacle } = writers.find(({ writer }) => writer === select.value);
    $("destination").textContent = obstacle ?? destination(select.value === "endpoint" && endpoint);
    $("destination").className = obstacle ? "warning" : "hint";
    warm(session.draft.lang, select.value);
  };
  const warm = whenChanged(() => session.warm(select.value));

  // A job may have downloaded a model, so the sizes are asked for again after each.
  const showWriters = async (lang) => {
    const asked = Promise.all([call("GET", `writers?lang=${lang}`), call("GET", "endpoint")]);
    [writers, endpoint] = await asked.catch(() => [writers, endpoint]);
    if (writers.length === 0) return;
    fill(select, writers.map((offer) => el("option", { value: offer.writer }, labelOf(offer))));
    if (writers.some(({ writer }) => writer === remembered())) select.value = remembered();
    showChoice();
  };
  let shown = null;
  const refresh = whenChanged((lang) => (shown = showWriters(lang)));
  // Until the list has come, the words might go to an endpoint that the user has turned from.
  session.writer = () => shown.then(() => select.value || null);
  // A studio that is started with another writer opens with that one.
  const key = () => `writer instead of ${writers[0].writer}`;
  const remembered = () => localStorage.getItem(key());
  on(select, "change", () => {
    localStorage.setItem(key(), select.value);
    showChoice();
  });

  return (draft) => refresh(draft.lang, Boolean(session.job));
}

function labelOf({ writer, model, download }) {
  const name = { small: t("Small and quick"), large: t("Large and slow") }[writer] ?? model;
  if (!download) return name;
  return t("{name}: {size} GB to download", { name, size: (download / 1e9).toFixed(1) });
}

function destination(endpoint) {
  if (!endpoint) return t("Nothing that you write leaves this computer.");
  if (endpoint.on_this_machine) return t("{model} writes, through {place} on this computer.", endpoint);
  return t("Your brief and lyric are sent to {place}, where {model} writes.", endpoint);
}
