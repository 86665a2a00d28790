// Plays the companion's voice. A browser stays silent until the page has been touched.

/** A sentence that takes longer to arrive is stale, and would hold up those after it. */
const CLIP_PATIENCE_MS = 5000;

export class Voice {
  muted = false;
  #urlOf;
  #context = null;
  #playing = new Map();
  #queue = Promise.resolve();
  #lastClip = 0;
  #lastSentence = 0;
  #hushed = 0;
  #quietFrom = 0;

  /** `urlOf` says where the clip with a number is. */
  constructor(urlOf) {
    this.#urlOf = urlOf;
    // Some browsers only start to look for their voices when first asked.
    globalThis.speechSynthesis?.getVoices();
  }

  get awake() {
    return this.#context?.state === "running";
  }

  get audible() {
    return this.awake && !this.muted;
  }

  /** Call this from a tap or a key. */
  wake() {
    // Otherwise an iPhone's silent switch would mute it.
    if (navigator.audioSession) navigator.audioSession.type = "playback";
    this.#context ??= new AudioContext();
    return this.#context.resume();
  }

  /** The companion has restarted, and counts from one again. */
  startOver() {
    this.hush();
    this.#lastClip = this.#lastSentence = this.#hushed = 0;
  }

  hush(upTo = Infinity) {
    for (const [number, source] of this.#playing) {
      if (number > upTo) continue;
      source.stop();
      this.#quietFrom = 0;
    }
    globalThis.speechSynthesis?.cancel();
  }

  /** Play what is new. There is no `playlist` while another speaker has the voice. */
  follow(playlist, { said, faults, language }) {
    if (playlist?.hushed > this.#hushed) {
      this.#hushed = playlist.hushed;
      this.hush(playlist.hushed);
    }
    if (playlist && this.audible) {
      for (const number of playlist.clips.filter((clip) => clip > this.#lastClip)) {
        const fetching = this.#fetch(number).catch(() => null);
        this.#queue = this.#queue.then(() => this.#schedule(number, fetching));
        this.#lastClip = number;
      }
      // This speaker can't break, so a fault means that the computer has no speech engine.
      for (const { number, text } of said) {
        if (faults.speaker && number > this.#lastSentence) sayInBrowser(text, language);
      }
    }
    this.#lastSentence = said.at(-1)?.number ?? 0;
  }

  async #fetch(number) {
    const reply = await fetch(this.#urlOf(number), { signal: AbortSignal.timeout(CLIP_PATIENCE_MS) });
    return reply.status === 200 ? this.#context.decodeAudioData(await reply.arrayBuffer()) : null;
  }

  async #schedule(number, fetching) {
    const buffer = await fetching;
    if (!buffer || number <= this.#hushed || !this.audible) return;
    const source = new AudioBufferSourceNode(this.#context, { buffer });
    source.connect(this.#context.destination);
    source.addEventListener("ended", () => this.#playing.delete(number));
    const starts = Math.max(this.#quietFrom, this.#context.currentTime);
    source.start(starts);
    this.#quietFrom = starts + buffer.duration;
    this.#playing.set(number, source);
  }
}

/** For a computer with no speech engine. A voice that is not local would send the children's names away. */
function sayInBrowser(text, language) {
  const voices = globalThis.speechSynthesis?.getVoices() ?? [];
  const voice = voices.find(({ localService, lang }) => localService && lang.startsWith(language));
  if (voice) speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
}
