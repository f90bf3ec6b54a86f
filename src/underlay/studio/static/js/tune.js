// What the reader made of the file, and the ways to overrule it.

import { $, el, fill, whenChanged } from "./dom.js";
import { nameOf } from "./voices.js";
import { t } from "./locale.js";

export function wireTune({ session, on }) {
  const form = $("reading");
  const fields = form.elements;
  const showField = (name, shown) => (fields[name].closest("label").hidden = !shown);
  const number = (name) => (fields[name].value === "" ? null : fields[name].valueAsNumber);
  let pending = 0;
  const showBusy = (change) => {
    pending += change;
    $("reading-status").hidden = pending === 0;
    $("sheet").ariaBusy = pending > 0;
  };

  const readAgain = async () => {
    const voice = session.draft.voices[fields.voice.value] ?? {};
    const isOtherTune = isTunebook(session.draft) && number("track") !== voice.track;
    const { track, channel, part } = isOtherTune ? { track: number("track") } : voice;
    showBusy(+1);
    await session.command("PUT", "/reading", {
      ...{ track, channel, part },
      meter: fields.meter.value.trim() || null,
      encoding: fields.encoding.value.trim() || null,
      pickup: number("pickup"),
      bpm: number("bpm"),
      verse: number("verse") ?? 1,
      all_notes: fields.all_notes.checked,
    });
    showBusy(-1);
    if (pending === 0) fields.voice.value = session.draft.voice; // It may have been refused.
  };
  on(fields.voice, "change", readAgain);
  on(form, "submit", (event) => {
    event.preventDefault();
    readAgain();
  });

  const showReading = whenChanged((reading, voices, voice, meter) => {
    form.hidden = !reading;
    if (!reading) return;
    const option = (each, value) =>
      el("option", { value }, t("{label}, {notes} notes", { label: nameOf(each), notes: each.notes }));
    fill(fields.voice, voices.map(option));
    fields.voice.value = voice;
    fields.track.value = voices[voice]?.track ?? "";
    showField("track", isTunebook(session.draft));
    for (const name of ["meter", "encoding", "pickup", "bpm", "verse"]) {
      fields[name].value = reading[name] ?? "";
    }
    fields.meter.placeholder = meter ?? "";
    fields.all_notes.checked = reading.all_notes;
    const isRecording = voices.length === 0;
    showField("bpm", isRecording);
    for (const name of ["voice", "verse", "encoding", "all_notes"]) showField(name, !isRecording);
  });
  const showRemarks = whenChanged((remarks) => {
    fill($("remarks"), remarks.map((remark) => el("li", {}, remark)));
    if (remarks.length > 0) $("tune").open = true;
  });
  showBusy(0);
  $("tune").open = session.draft.remarks.length > 0;

  return ({ file, meter, lines, reading, voices, voice, remarks }) => {
    const facts = [file, voices[voice] && nameOf(voices[voice]), meter, t("{count} lines", { count: lines.length })];
    $("tune-summary").textContent = facts.filter(Boolean).join(" · ");
    showReading(reading, voices, voice, meter);
    fields.verse.disabled = lines[0].verse !== lines.at(-1).verse;
    showRemarks(remarks);
  };
}

/** An ABC file may hold many tunes, and the voices listed are those of one. */
function isTunebook(draft) {
  return draft.exports.includes("abc");
}
