// The title, undo and redo, playing the song, and the keys that work anywhere.

import { $, enable, fill, icon, whenChanged } from "./dom.js";
import { t } from "./locale.js";
import { EditField } from "./typing.js";

export function wireToolbar({ session, player, on, signal }) {
  const title = new EditField($("title"), session, { edit: "title" }, { signal });
  const step = (way) => session.command("POST", `/${way}`);
  const play = () => player.toggle("song");
  const showPlaying = whenChanged((playing) => {
    fill($("play"), icon(playing ? "stop" : "play"), playing ? t("Stop") : t("Play"));
  });

  on($("undo"), "click", () => step("undo"));
  on($("redo"), "click", () => step("redo"));
  on($("play"), "click", play);
  on(player, "change", () => showPlaying(player.playing === "song"));
  on(document, "keydown", (event) => {
    if (event.key === "Escape") player.stop();
    // The brief's fields are no part of the song's history, and keep the browser's own undo.
    const hasOwnUndo = event.target.matches("input:not([data-undo]), textarea");
    if (!(event.ctrlKey || event.metaKey) || event.altKey || hasOwnUndo) return;
    const key = event.key.toLowerCase();
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    step(key === "y" || event.shiftKey ? "redo" : "undo");
  });
  showPlaying(false);

  return (draft) => {
    title.show(draft.title ?? "");
    $("title").placeholder = draft.file ?? t("Untitled");
    document.title = `${draft.title ?? $("title").placeholder} · Underlay`;
    enable($("undo"), draft.can_undo);
    enable($("redo"), draft.can_redo);
  };
}
