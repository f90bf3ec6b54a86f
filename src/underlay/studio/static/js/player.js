// Plays the melody, and tells which syllable is sounding.

const LEAD_IN_SECONDS = 0.08;
const LOOK_AHEAD_SECONDS = 1.5; // A hidden tab's timers may fire only once a second.
const TICK_MILLISECONDS = 25;
const LONGEST_REST = 4; // Quarter notes. No one wants to sit through an interlude.

let audio = null;

/** Dispatches "change" when `playing` or `sounding` changes. */
export class Player extends EventTarget {
  /** "song", a line's index, or null. */
  playing = null;
  /** The line and slot, or null. */
  sounding = null;
  #output = null;
  #timer = null;

  toggle(music, what) {
    const wasPlaying = this.playing === what;
    this.stop();
    if (wasPlaying) return;
    audio ??= new AudioContext();
    audio.resume();
    const notes = timetable(music, what, audio.currentTime + LEAD_IN_SECONDS);
    const unplayed = [...notes];
    this.#output = new GainNode(audio, { gain: 0.3 });
    this.#output.connect(audio.destination);
    this.#timer = setInterval(() => {
      const now = audio.currentTime;
      while (unplayed[0]?.start < now + LOOK_AHEAD_SECONDS) strike(unplayed.shift(), this.#output);
      const heard = now - (audio.outputLatency ?? 0);
      if (heard > notes.at(-1).end) return this.stop();
      const note = notes.findLast(({ start, end }) => start <= heard && heard < end) ?? null;
      if (note !== this.sounding) this.#set(what, note);
    }, TICK_MILLISECONDS);
    this.#set(what, null);
  }

  stop() {
    clearInterval(this.#timer);
    this.#output?.disconnect();
    this.#set(null, null);
  }

  #set(playing, sounding) {
    Object.assign(this, { playing, sounding });
    this.dispatchEvent(new Event("change"));
  }
}

function timetable({ lines, tempo }, what, clock) {
  const sounds = lines.flatMap(({ sounds }, line) =>
    what === "song" || what === line ? sounds.map((sound) => ({ ...sound, line })) : [],
  );
  const secondsPerBeat = 60 / tempo;
  return sounds.map((sound, at) => {
    const before = sounds[at - 1] ?? sound;
    clock += Math.min(sound.onset - before.onset, before.duration + LONGEST_REST) * secondsPerBeat;
    return { ...sound, start: clock, end: clock + sound.duration * secondsPerBeat };
  });
}

function strike({ pitch, start, end }, output) {
  const frequency = 440 * 2 ** ((pitch - 69) / 12);
  const voice = new OscillatorNode(audio, { type: "triangle", frequency });
  const envelope = new GainNode(audio, { gain: 0 });
  envelope.gain.setTargetAtTime(1, start, 0.008);
  envelope.gain.setTargetAtTime(0, Math.max(start + 0.03, end - 0.06), 0.015);
  voice.connect(envelope).connect(output);
  voice.start(start);
  voice.stop(end + 0.1);
}
