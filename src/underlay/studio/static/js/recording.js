// A recording from the microphone, as a WAV file. Browsers record in formats of their own.

import { t } from "./locale.js";

const SAMPLE_RATE = 16000;
const HEADER_BYTES = 44;
// Filters made for speech take a held note for noise.
const UNFILTERED = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };

export class Recording {
  #recorder;
  #recorded;

  static async start() {
    try {
      return new Recording(await navigator.mediaDevices.getUserMedia({ audio: UNFILTERED }));
    } catch {
      throw new Error(t("The microphone cannot be used. Allow it for this page, or choose a file."));
    }
  }

  constructor(stream) {
    this.#recorder = new MediaRecorder(stream);
    this.#recorded = new Promise((resolve) => {
      this.#recorder.addEventListener("dataavailable", (event) => resolve(event.data));
    });
    this.#recorder.start();
  }

  async stop() {
    this.#recorder.stop();
    for (const track of this.#recorder.stream.getTracks()) track.stop();
    const bytes = await (await this.#recorded).arrayBuffer();
    const sound = await new OfflineAudioContext(1, 1, SAMPLE_RATE).decodeAudioData(bytes).catch(() => {
      throw new Error(t("Nothing was recorded. Try again, and sing for a few seconds."));
    });
    return new File([toWav(sound.getChannelData(0))], `${t("Recording")}.wav`);
  }
}

function toWav(samples) {
  const bytes = new Uint8Array(HEADER_BYTES + 2 * samples.length);
  const view = new DataView(bytes.buffer);
  const tags = { 0: "RIFF", 8: "WAVEfmt ", 36: "data" };
  const longs = { 4: bytes.length - 8, 16: 16, 24: SAMPLE_RATE, 28: 2 * SAMPLE_RATE, 40: 2 * samples.length };
  const shorts = { 20: 1, 22: 1, 32: 2, 34: 16 }; // PCM, mono, two bytes a frame, 16 bits.
  for (const [at, tag] of Object.entries(tags)) bytes.set(new TextEncoder().encode(tag), at);
  for (const [at, value] of Object.entries(longs)) view.setUint32(at, value, true);
  for (const [at, value] of Object.entries(shorts)) view.setUint16(at, value, true);
  samples.forEach((sample, at) => {
    view.setInt16(HEADER_BYTES + 2 * at, Math.max(-1, Math.min(1, sample)) * 0x7fff, true);
  });
  return bytes;
}
