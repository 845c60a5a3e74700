// Quiet sounds, made in the browser, and the button that mutes them.

import { keep, recall } from "./storage.js";

const VOLUME = 0.06;
// Each note is its pitch in hertz, and its start and length in seconds.
const TUNES = {
  move: [[330, 0, 0.07]],
  deal: [[262, 0, 0.05], [294, 0.06, 0.05], [330, 0.12, 0.05]],
  win: [[523, 0.1, 0.3], [659, 0.25, 0.3], [784, 0.4, 0.3], [1047, 0.55, 0.8]],
};

const mute = document.getElementById("mute");
const isMuted = () => recall("muted") === true;

let audio = null;

export function sound(name) {
  if (!audio || isMuted()) return;
  for (const [frequency, delay, length] of TUNES[name]) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const loudness = new GainNode(audio, { gain: 0 });
    loudness.gain.setValueAtTime(0, start);
    loudness.gain.linearRampToValueAtTime(VOLUME, start + 0.005);
    loudness.gain.exponentialRampToValueAtTime(VOLUME / 100, start + length);
    tone.connect(loudness).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}

export function toggleMute() {
  keep("muted", !isMuted());
  showMute();
}

function showMute() {
  mute.setAttribute("aria-pressed", isMuted());
}

// Safari lets sound start only during a tap or a key press, and a move is made after that.
function wake() {
  if (isMuted() || !window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}

showMute();
addEventListener("storage", showMute);
for (const gesture of ["pointerup", "click", "keydown"]) addEventListener(gesture, wake);
