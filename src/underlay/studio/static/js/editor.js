// Opens a draft, and wires the parts of the editor to it until `signal` aborts.

import { wireBrief } from "./brief.js";
import { wireExports } from "./exports.js";
import { wirePlan } from "./plan.js";
import { Player } from "./player.js";
import { wireProgress } from "./progress.js";
import { Session } from "./session.js";
import { wireSheet } from "./sheet.js";
import { wireToolbar } from "./toolbar.js";
import { wireTune } from "./tune.js";
import { wireWriter } from "./writer.js";

export async function openEditor(id, signal) {
  const session = new Session(id);
  const player = new Player(session);
  signal.addEventListener("abort", () => {
    session.close();
    player.stop();
  });
  await session.open();
  if (signal.aborted) return;

  const on = (target, type, listener) => target.addEventListener(type, listener, { signal });
  const parts = [wireToolbar, wireExports, wireBrief, wireWriter, wirePlan, wireTune, wireProgress, wireSheet];
  for (const wire of parts) {
    const render = wire({ session, player, on, signal });
    on(session, "change", () => render(session.draft));
    render(session.draft);
  }
  on(window, "focus", () => session.refresh());
  on(window, "beforeunload", (event) => session.hasUnsaved && event.preventDefault());
}
