// Plays what the table says. A browser allows sound only after a tap, hence the button.
"use strict";

const button = document.getElementById("speaker");
const caption = document.getElementById("caption");
const ASK_EVERY = 250;
// This allows for a browser that asks only once a second while its tab is out of sight.
const LONGEST_GAP = 3000;
const DUCKED = 0.3;

class Speaker {
  constructor() {
    this.audio = new AudioContext();
    this.musicVolume = new GainNode(this.audio);
    this.musicVolume.connect(this.audio.destination);
    this.speech = Promise.resolve();
    this.hushed = 0;
    this.heardAt = Date.now();
    this.chime([[880, 0.05], [1320, 0.08]]);
    this.listen();
  }

  async listen(before) {
    let now = before;
    try {
      const answer = await fetch(button.dataset.sound, { signal: AbortSignal.timeout?.(LONGEST_GAP) });
      now = await answer.json();
      // What was said before the tap, or while this phone was asleep or out of touch, is old news.
      if (!before || this.isOutOfTouch) this.catchUp(now);
      else this.follow(before, now);
      if (this.audio.state === "running") this.heardAt = Date.now();
    } catch {
      // The page says so itself when the table does not answer.
      if (this.isOutOfTouch) this.catchUp({});
    }
    if (this.audio.state !== "closed") setTimeout(() => this.listen(now), ASK_EVERY);
  }

  get isOutOfTouch() {
    return Date.now() - this.heardAt > LONGEST_GAP;
  }

  catchUp(now) {
    this.hush();
    this.loop(now.music);
  }

  // Cuts off the line that is being said, and drops those that wait.
  hush() {
    this.hushed += 1;
    this.voice?.stop();
    this.voice = null;
    caption.textContent = "";
  }

  follow(before, now) {
    if (now.hushed !== before.hushed) this.hush();
    const { hushed } = this;
    if (now.tune && now.tune.id !== before.tune?.id) this.chime(now.tune.notes);
    this.loop(now.music);
    for (const part of now.speech) {
      if (before.speech.some(({ id }) => id === part.id)) continue;
      const synthetic = () => this.load(`words/${part.id}`);
      // An old browser cannot decode the clips.
      const sound = part.clip ? this.load(`clips/${part.clip}`).catch(synthetic) : synthetic();
      const loaded = sound.catch(() => null);
      this.speech = this.speech.then(async () => this.say(part, await loaded, hushed));
    }
  }

  async load(path) {
    const answer = await fetch(button.dataset.sound + path, { signal: AbortSignal.timeout?.(5000) });
    return this.audio.decodeAudioData(await answer.arrayBuffer());
  }

  async say(part, buffer, hushed) {
    if (!buffer || hushed !== this.hushed || this.isOutOfTouch) return;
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
    if (name === this.wanted) return;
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
// While it is the speaker, a phone moves between the guests' pages without loading them.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  const leaves = !link || /^\/staff|\/record$/.test(link.pathname) || event.ctrlKey || event.metaKey;
  if (!speaker || leaves) return;
  event.preventDefault();
  showInPlace(link.href);
});
addEventListener("popstate", () => location.hash || showInPlace(location.href, "replaceState"));
// A phone suspends its sound while it is locked.
document.addEventListener("visibilitychange", () => speaker?.audio.resume());
