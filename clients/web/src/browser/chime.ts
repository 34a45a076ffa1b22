import { sound } from "./preferences";

let audio: AudioContext | undefined;

// A browser lets a page make a sound only once the person has touched it.
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => {
    if (!sound.value || !("AudioContext" in window)) return;
    audio ??= new AudioContext();
    void audio.resume();
  });
}

export function chime(): void {
  if (!sound.peek() || !audio) return;
  for (const [index, pitch] of [660, 880].entries()) {
    const start = audio.currentTime + index * 0.12;
    const [tone, volume] = [audio.createOscillator(), audio.createGain()];
    tone.frequency.value = pitch;
    volume.gain.setValueAtTime(0.15, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.4);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.4);
  }
}
