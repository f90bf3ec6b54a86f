// Plays the song, and tells which syllable is sounding. The server sings each line while the one
// before it is heard. A line with no words, or no voice to sing it, is played as bare notes.

import { fetchOk, lacksVoice } from "./api.js";
import { showError } from "./notices.js";

const START_SECONDS = 0.05;
const LOOK_AHEAD_SECONDS = 20; // Lines further off are not sung yet, in case the user stops.
const TICK_MILLISECONDS = 25;
const TYPING_PAUSE_MILLISECONDS = 600;
const LONGEST_REST = 4; // Quarter notes. No one wants to sit through an interlude.
const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

let audio = null;

/** Dispatches "change" when `playing` or `sounding` changes. */
export class Player extends EventTarget {
  /** "song", a line's index, or null. */
  playing = null;
  /** The line and slot, or null. */
  sounding = null;
  #session;
  #output = null;
  #timer = null;
  #hasAskedForVoice = false;
  #rehearsal = null;
  /** The lines' words when the server last sang, or null if it has not yet. */
  #rehearsed = null;

  constructor(session) {
    super();
    this.#session = session;
    session.addEventListener("change", () => {
      clearTimeout(this.#rehearsal);
      if (this.#rehearsed) this.#rehearsal = setTimeout(() => this.#rehearse(), TYPING_PAUSE_MILLISECONDS);
    });
  }

  async toggle(what) {
    const wasPlaying = this.playing === what;
    this.stop();
    if (wasPlaying) return;
    audio ??= new AudioContext();
    audio.resume();
    const output = (this.#output = new GainNode(audio));
    output.connect(audio.destination);
    const notes = [];
    let end = Infinity;
    this.#timer = setInterval(() => {
      const heard = audio.currentTime - (audio.outputLatency ?? 0);
      if (heard > end) return this.stop();
      const note = notes.findLast(({ start, end }) => start <= heard && heard < end) ?? null;
      if (note !== this.sounding) this.#set(what, note);
    }, TICK_MILLISECONDS);
    this.#set(what, null);
    await this.#perform(what, notes, output);
    end = notes.at(-1)?.end ?? 0;
  }

  stop() {
    clearInterval(this.#timer);
    this.#output?.disconnect();
    this.#output = null;
    this.#set(null, null);
  }

  /** Adds to `notes` as each line is set going. A line that is not ready in time starts late. */
  async #perform(what, notes, output) {
    const path = await this.#session.pathTo("/vocal");
    const { music, draft } = this.#session;
    const secondsPerBeat = 60 / music.tempo;
    let canSing = true;
    for (const line of what === "song" ? music.lines.keys() : [what]) {
      const last = notes.at(-1);
      while (last?.end > audio.currentTime + LOOK_AHEAD_SECONDS && output === this.#output) await pause(500);
      if (output !== this.#output) return;
      const hasWords = draft.lines[line].slots.some((slot) => slot.text);
      const vocal = canSing && hasWords ? await this.#vocal(`${path}?line=${line}`) : null;
      if (vocal) this.#rehearsed = draft.lines.map(({ text }) => text);
      canSing &&= !hasWords || vocal !== null;

      const { sounds } = music.lines[line];
      const leadIn = vocal ? music.lead_in : 0;
      const rest = last && Math.min(sounds[0].onset - last.onset - last.duration, LONGEST_REST);
      const due = last ? last.end + rest * secondsPerBeat : 0;
      const opening = Math.max(due, audio.currentTime + START_SECONDS + leadIn);
      if (vocal) play(vocal, opening - leadIn, output);
      for (const sound of sounds) {
        const start = opening + (sound.onset - sounds[0].onset) * secondsPerBeat;
        notes.push({ ...sound, line, start, end: start + sound.duration * secondsPerBeat });
        if (!vocal) strike(notes.at(-1), output);
      }
    }
  }

  /** Someone who has been listening will want to hear the line that they changed, so it is begun. */
  async #rehearse() {
    const { draft, job } = this.#session;
    const line = draft.lines.findIndex(({ text }, at) => text && text !== this.#rehearsed[at]);
    if (job || line < 0) return;
    this.#rehearsed = draft.lines.map(({ text }) => text);
    fetchOk("GET", await this.#session.pathTo(`/vocal?line=${line}`)).catch(() => {});
  }

  /** Null if it cannot be had. A voice that is missing is downloaded, for the next time. */
  async #vocal(path) {
    try {
      return await audio.decodeAudioData(await (await fetchOk("GET", path)).arrayBuffer());
    } catch (error) {
      if (!lacksVoice(error)) showError(error);
      else if (!this.#hasAskedForVoice && !this.#session.job) {
        this.#hasAskedForVoice = true;
        this.#session.ask({ ask: "voice" });
      }
      return null;
    }
  }

  #set(playing, sounding) {
    Object.assign(this, { playing, sounding });
    this.dispatchEvent(new Event("change"));
  }
}

function play(buffer, start, output) {
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.connect(output);
  source.start(start);
}

function strike({ pitch, start, end }, output) {
  const frequency = 440 * 2 ** ((pitch - 69) / 12);
  const voice = new OscillatorNode(audio, { type: "triangle", frequency });
  const envelope = new GainNode(audio, { gain: 0 });
  envelope.gain.setTargetAtTime(0.3, start, 0.008);
  envelope.gain.setTargetAtTime(0, Math.max(start + 0.03, end - 0.06), 0.015);
  voice.connect(envelope).connect(output);
  voice.start(start);
  voice.stop(end + 0.1);
}
