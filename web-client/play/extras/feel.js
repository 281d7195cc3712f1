// Sound and vibration. Every sound is synthesised, so there is nothing to download.

/** @typedef {keyof typeof EFFECTS} Effect */
/** @typedef {(effect: Effect, count?: number) => void} Feel `count` raises the pitch along a drag, or cat by cat. */
/** @typedef {{ at?: number, length: number, pitches: number[], volume: number, wave?: OscillatorType, vowel?: number[] }} Tone */

/** A sound that cannot start within this time is dropped, rather than played late. */
const LATE_MS = 250;
/** An open audio device drains a battery, even in silence. */
const IDLE_MS = 20_000;

/** @type {(step: number) => number} Hertz on a pentatonic scale, on which no two notes clash. */
const note = (step) => 392 * 2 ** (Math.floor(step / 5) + [0, 2, 4, 7, 9][step % 5] / 12);

/** @type {(step: number, at: number, length?: number) => Tone[]} */
const chime = (step, at, length = 0.35) => [
  { at, length, pitches: [note(step)], volume: 0.16 },
  { at, length: length / 3, pitches: [note(step) * 3], volume: 0.03 },
];

/** @type {(pitch: number, at: number, length: number) => Tone} A buzz whose vowel opens and closes. */
const mew = (pitch, at, length) => ({
  at,
  length,
  pitches: [pitch * 0.85, pitch * 1.15, pitch * 0.9],
  volume: 0.2,
  wave: "sawtooth",
  vowel: [900, 2000, 800],
});

/** @satisfies {Record<string, { pulse: number[], tones: (count: number, pieces: string) => Tone[] }>} */
const EFFECTS = {
  cross: {
    pulse: [6],
    tones: (count) => [
      { length: 0.06, pitches: [note(Math.min(count, 10) + 1)], volume: 0.1, wave: "triangle" },
    ],
  },
  clear: {
    pulse: [4],
    tones: () => [{ length: 0.07, pitches: [420, 280], volume: 0.1, wave: "triangle" }],
  },
  cat: {
    pulse: [16],
    tones: (count, pieces) => {
      const step = Math.min(count, 9);
      const thud = { length: 0.1, pitches: [240, 110], volume: 0.2 };
      return [
        thud,
        ...(pieces === "cats" ? [mew(560 + step * 28, 0.02, 0.24)] : chime(step, 0.02)),
      ];
    },
  },
  conflict: {
    pulse: [25, 50, 25],
    tones: () =>
      [0, 0.11].map((at) => ({
        at,
        length: 0.1,
        pitches: [233 - at * 300],
        volume: 0.2,
        wave: "triangle",
      })),
  },
  miss: {
    pulse: [70, 40, 110],
    tones: () => [
      { length: 0.5, pitches: [440, 370, 196], volume: 0.18, wave: "triangle" },
      { length: 0.18, pitches: [130, 70], volume: 0.25 },
    ],
  },
  win: {
    pulse: [20, 60, 20, 60, 20, 60, 90],
    tones: (_, pieces) => [
      ...[0, 2, 3, 5, 7].flatMap((step, index) => chime(step, index * 0.09, index < 4 ? 0.3 : 0.9)),
      ...(pieces === "cats" ? [mew(740, 0.55, 0.45)] : []),
    ],
  },
  call: { pulse: [30, 60, 30], tones: () => [...chime(3, 0), ...chime(5, 0.14, 0.6)] },
  count: { pulse: [30], tones: () => chime(2, 0, 0.3) },
  go: { pulse: [140], tones: () => [...chime(7, 0, 0.8), ...chime(5, 0, 0.8)] },
  rival: { pulse: [12, 40, 12], tones: () => [...chime(5, 0, 0.15), ...chime(8, 0.08, 0.25)] },
  purr: {
    pulse: Array(15).fill(25),
    tones: () => [
      { length: 1, pitches: [24, 28, 22], volume: 0.7, wave: "sawtooth", vowel: [300, 420, 260] },
    ],
  },
};

/**
 * @param {AudioContext} audio
 * @param {Tone} tone
 */
function sound(audio, { at = 0, length, pitches, volume, wave = "sine", vowel }) {
  const start = audio.currentTime + at;
  /** @type {(parameter: AudioParam, values: number[]) => void} */
  const glide = (parameter, [first, ...rest]) => {
    parameter.setValueAtTime(first, start);
    for (const [index, value] of rest.entries()) {
      parameter.exponentialRampToValueAtTime(value, start + (length * (index + 1)) / rest.length);
    }
  };
  const source = new OscillatorNode(audio, { type: wave });
  const level = new GainNode(audio, { gain: 0 });
  glide(source.frequency, pitches);
  // A voice swells and holds. A struck note starts at once and dies away.
  level.gain.setValueAtTime(0, start);
  level.gain.linearRampToValueAtTime(volume, start + (vowel ? length / 4 : 0.005));
  if (vowel) level.gain.linearRampToValueAtTime(volume / 2, start + length * 0.75);
  level.gain.exponentialRampToValueAtTime(0.001, start + length);
  const mouth = vowel && new BiquadFilterNode(audio, { type: "bandpass", Q: 2 });
  if (mouth) glide(mouth.frequency, vowel);
  (mouth ? source.connect(mouth) : source).connect(level).connect(audio.destination);
  source.start(start);
  source.stop(start + length);
}

/** @type {AudioContext | undefined} One for the page. */
let audio;
let idle = 0;

/**
 * @param {import("../../shell/router.js").Context} context
 * @param {() => boolean} wanted Nothing is felt unless it says so.
 * @returns {Feel}
 */
export function startFeel({ session, prefs }, wanted) {
  let touched = navigator.userActivation?.hasBeenActive;
  const wake = () => {
    clearTimeout(idle);
    idle = window.setTimeout(() => audio?.suspend(), IDLE_MS);
    return audio?.resume();
  };
  // Browsers allow sound and vibration only after a gesture, and Safari starts sound only in one.
  const unlock = () => {
    touched = true;
    if (!prefs.values.sound || !wanted() || !window.AudioContext) return;
    audio ??= new AudioContext();
    wake()?.catch(() => {});
  };
  for (const type of ["pointerup", "touchend", "keydown"]) addEventListener(type, unlock, true);

  return (effect, count = 0) => {
    if (!touched || document.hidden || !wanted()) return;
    const { pulse, tones } = EFFECTS[effect];
    if (prefs.values.vibration) navigator.vibrate?.(pulse);
    if (!prefs.values.sound) return;
    const asked = performance.now();
    const play = () => {
      if (!audio || performance.now() - asked > LATE_MS) return;
      for (const tone of tones(count, session.view.settings.pieces)) sound(audio, tone);
    };
    // The gesture may have come before this code did.
    if (!audio) unlock();
    wake()?.then(play, () => {});
  };
}
