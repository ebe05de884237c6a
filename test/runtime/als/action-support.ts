import { jointOf } from '../../support/runtime.js';
import { run } from '../../support/simulate.js';

export const RATES = [30, 60, 120];

/** A box on the floor whose near face is `gap` ahead of the start. */
export const ledge = (height, gap = 0.5, more = {}) => ({
  center: [0, height / 2, gap + 2],
  size: [4, height, 4],
  ...more,
});

/** A jump with a moment of forward input. */
export const hop = (time = 0.2) => [
  { time, move: [0, 1], jump: true },
  { time: time + 0.1, move: [0, 0], jump: false },
];

export const dataOf = (events, name) => events.filter((event) => event.name === name).map(({ data }) => data);

export const rowsTaken = (events) => events.filter(({ type }) => type === 'transition').map(({ name }) => name);

export const withSettings = (character, settings) => ({
  ...character,
  settings: { ...character.settings, ...settings },
});

/** As a download would have it. */
export const bare = (clip) => ({
  ...clip,
  events: [],
  curves: new Map([...clip.curves].filter(([name]) => name.startsWith('Contact_'))),
});

export const stretched = (clip, factor) => ({
  ...clip,
  duration: clip.duration * factor,
  times: clip.times.map((time) => time * factor),
  trajectory: { ...clip.trajectory, times: clip.trajectory.times.map((time) => time * factor) },
});

export const inPlace = (clip) => ({
  ...clip,
  trajectory: { ...clip.trajectory, keys: clip.trajectory.keys.map(() => 0) },
});

const WATCHED = ['pelvis', 'head', 'calf_l', 'calf_r', 'foot_l', 'foot_r', 'ball_l', 'ball_r', 'hand_l', 'hand_r'];

/** Runs a recording that keeps facing +Z, and adds where the main joints are in the world on each tick. */
export function runWatching(character, recording, fps = 60) {
  const places = [];
  const observe = ({ model, placement }) => {
    const placeOf = (role) =>
      jointOf(model, character.skeleton.joints[role]).translation.map((part, i) => part + placement.origin[i]);
    places.push(Object.fromEntries(WATCHED.map((role) => [role, placeOf(role)])));
  };
  return { places, ...run(character, recording, { fps, observers: [{ observe }] }) };
}
