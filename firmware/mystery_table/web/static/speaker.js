// Plays what the table says. A browser allows sound only after a tap, hence the button.
"use strict";

const button = document.getElementById("speaker");
const caption = document.getElementById("caption");
const ASK_EVERY = 250;
const DUCKED = 0.3;

class Speaker {
  constructor() {
    this.audio = new AudioContext();
    this.musicVolume = new GainNode(this.audio);
    this.musicVolume.connect(this.audio.destination);
    this.speech = Promise.resolve();
    this.chime([[880, 0.05], [1320, 0.08]]);
    this.listen();
  }

  async listen(before) {
    let now = before;
    try {
      const answer = await fetch(button.dataset.sound, { signal: AbortSignal.timeout?.(5000) });
      now = await answer.json();
      // What was said before the tap is old news.
      this.follow(before ?? { ...now, music: null }, now);
    } catch {
      // The page says so itself when the table does not answer.
    }
    if (this.audio.state !== "closed") setTimeout(() => this.listen(now), ASK_EVERY);
  }

  follow(before, now) {
    this.hushed = now.hushed;
    if (now.hushed !== before.hushed) this.voice?.stop();
    if (now.tune && now.tune.id !== before.tune?.id) this.chime(now.tune.notes);
    if (now.music !== before.music) this.loop(now.music);
    for (const part of now.speech) {
      if (before.speech.some(({ id }) => id === part.id)) continue;
      const synthetic = () => this.load(`words/${part.id}`);
      // An old browser cannot decode the clips.
      const sound = part.clip ? this.load(`clips/${part.clip}`).catch(synthetic) : synthetic();
      const loaded = sound.catch(() => null);
      this.speech = this.speech.then(async () => this.say(part, await loaded, now.hushed));
    }
  }

  async load(path) {
    const answer = await fetch(button.dataset.sound + path, { signal: AbortSignal.timeout?.(5000) });
    return this.audio.decodeAudioData(await answer.arrayBuffer());
  }

  async say(part, buffer, hushed) {
    if (!buffer || hushed !== this.hushed) return;
    const { gain } = this.musicVolume;
    gain.setTargetAtTime(DUCKED, this.audio.currentTime, 0.02);
    caption.textContent += ` ${part.words}`;
    this.voice = new AudioBufferSourceNode(this.audio, { buffer });
    this.voice.connect(this.audio.destination);
    this.voice.start();
    await new Promise((ended) => (this.voice.onended = ended));
    if (hushed === this.hushed) await new Promise((ended) => setTimeout(ended, part.pause * 1000));
    if (hushed !== this.hushed || /[.!?]\W*$/.test(part.words)) caption.textContent = "";
    gain.setTargetAtTime(1, this.audio.currentTime, 0.3);
  }

  async loop(name) {
    this.wanted = name;
    const buffer = name && (await this.load(`music/${name}`).catch(() => null));
    if (name !== this.wanted) return;
    this.music?.stop();
    this.music = buffer ? new AudioBufferSourceNode(this.audio, { buffer, loop: true }) : null;
    this.music?.connect(this.musicVolume);
    this.music?.start();
  }

  chime(notes) {
    let at = this.audio.currentTime;
    for (const [frequency, seconds] of notes) {
      const tone = new OscillatorNode(this.audio, { frequency });
      const fading = new GainNode(this.audio);
      fading.gain.setValueAtTime(0.2, at).linearRampToValueAtTime(0, at + seconds);
      tone.connect(fading).connect(this.audio.destination);
      tone.start(at);
      tone.stop((at += seconds));
    }
  }
}

let speaker = null;
button.hidden = !window.AudioContext;
button.addEventListener("click", () => {
  speaker?.audio.close();
  speaker = speaker ? null : new Speaker();
  caption.textContent = "";
  button.setAttribute("aria-pressed", Boolean(speaker));
});
// A phone suspends its sound while it is locked.
document.addEventListener("visibilitychange", () => speaker?.audio.resume());
