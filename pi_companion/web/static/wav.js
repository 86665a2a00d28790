// Any sound that the browser can decode, as the mono 16-bit WAV that the companion takes.
import { t } from "./language.js";

const RATE = 22_050;
const LARGEST_FILE = 50 * 2 ** 20;

export async function toWav(file) {
  if (file.size > LARGEST_FILE) throw new Error(t("That file is far too long. Record just the one line."));
  let sound;
  try {
    sound = await new OfflineAudioContext(1, 1, RATE).decodeAudioData(await file.arrayBuffer());
  } catch {
    throw new Error(t("This browser can't read that file as sound. Try a WAV, MP3 or M4A file."));
  }
  const channels = Array.from({ length: sound.numberOfChannels }, (_, index) => sound.getChannelData(index));
  const samples = new DataView(new ArrayBuffer(2 * sound.length));
  for (let index = 0; index < sound.length; index++) {
    const level = channels.reduce((sum, channel) => sum + channel[index], 0) / channels.length;
    samples.setInt16(2 * index, Math.round(32_767 * Math.max(-1, Math.min(1, level))), true);
  }
  const [pcm, mono, bytesPerSample, bits] = [1, 1, 2, 16];
  const format = [short(pcm), short(mono), long(RATE), long(RATE * 2), short(bytesPerSample), short(bits)];
  const size = samples.byteLength;
  const parts = ["RIFF", long(36 + size), "WAVEfmt ", long(16), ...format, "data", long(size), samples];
  return new Blob(parts, { type: "audio/wav" });
}

const short = (number) => Uint8Array.of(number, number >> 8);
const long = (number) => Uint8Array.of(number, number >> 8, number >> 16, number >> 24);
