// Reading cards aloud. Only voices on the device are used, since the others send the text away.

import { recall, remember } from "./memory.js";
import { delay } from "./pace.js";
import { language } from "./words.js";

const speech = window.speechSynthesis;
speech?.getVoices(); // Some browsers only start to list them now.

export let readsAloud = recall("readsAloud", false);

export function setReadsAloud(isOn) {
  remember("readsAloud", (readsAloud = isOn));
  if (!isOn) hush();
}

export function voiceFor(wanted = language) {
  const base = (tag) => tag.toLowerCase().split(/[-_]/)[0];
  const voices = (speech?.getVoices() ?? []).filter(
    ({ lang, localService }) => localService && base(lang) === base(wanted),
  );
  return voices.find((voice) => voice.default) ?? voices[0];
}

export const canRead = (card) => Boolean(voiceFor(card.language || language));

export const hush = () => speech?.cancel();

/** Stops any other reading. Resolves once these cards are read, or have been cut short. */
export function readAloud(...cards) {
  hush();
  const parts = cards.flatMap((card) => [
    [card.text, voiceFor(card.language || language)],
    [card.instructions, voiceFor()],
  ]);
  const spoken = parts.filter(([text, voice]) => text && voice);
  const ends = spoken.map(([text, voice]) => {
    const utterance = new SpeechSynthesisUtterance(text);
    Object.assign(utterance, { voice, lang: voice.lang, rate: 0.9 });
    const end = new Promise((resolve) => (utterance.onend = utterance.onerror = resolve));
    speech.speak(utterance);
    return end;
  });
  // A browser that refuses to speak does not always say so.
  const letters = spoken.reduce((sum, [text]) => sum + text.length, 0);
  return Promise.race([Promise.all(ends), delay(3000 + 150 * letters)]);
}
