import { preference } from "./preferences.js";

// Each note is [start, length, pitch, pitch at its end, wave].
const SOUNDS = {
  bell: [[0, 0.9, 1175, 1175, "sine"], [0, 0.5, 2810, 2810, "sine"]],
  arrival: [[0, 0.5, 466, 415, "triangle"], [0, 0.5, 587, 523, "triangle"]],
  departure: [0, 0.28].flatMap((at) => [[at, 0.22, 466, 494, "triangle"], [at, 0.22, 698, 740, "triangle"]]),
  coupling: [[0, 0.07, 190, 70, "square"], [0.09, 0.1, 130, 50, "square"]],
  collision: [[0, 0.8, 150, 25, "sawtooth"], [0, 0.6, 213, 31, "square"], [0.1, 0.6, 97, 22, "sawtooth"]],
  turn: [[0, 0.2, 659, 659, "sine"], [0.15, 0.4, 880, 880, "sine"]],
};

let audio;

export function sound(name) {
  if (preference("sound") !== "on" || !SOUNDS[name] || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  for (const [delay, length, pitch, endPitch, type] of SOUNDS[name]) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type });
    const volume = new GainNode(audio);
    tone.frequency.setValueAtTime(pitch, start).exponentialRampToValueAtTime(endPitch, start + length);
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
