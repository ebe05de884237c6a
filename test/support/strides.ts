import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Line3, Vector3 } from 'three';
import { playPose } from './played-pose.js';
import { run } from './simulate.js';
import { measureSlide } from './slide.js';

export const STANCE_INPUTS = { jog: {}, ads: { aim: true }, crouch: { crouch: true } };

/** The stick, pushed by `amount` toward `degrees` right of forward. */
export const toward = (degrees: number, amount = 1) =>
  [Math.sin, Math.cos].map((part) => amount * part((degrees * Math.PI) / 180));

/** One recording of takes that follow each other. A take's `moves` are [seconds to hold it, stick]. */
export function takesOf(takes, stance = {}) {
  let time = 1;
  const input = [{ time: 0, move: [0, 0], ...stance }];
  const spans = takes.map((take) => {
    const from = time;
    for (const [seconds, move] of take.moves) {
      input.push({ time, move });
      time += seconds;
    }
    return { ...take, from, to: time };
  });
  return { recording: { duration: time, input }, spans };
}

/** Runs a recording into a folder, and measures the feet in its pose.glb. `inspect` may look at the folder too. */
export async function walked(character, recording, fps, inspect?) {
  const folder = mkdtempSync(join(tmpdir(), 'locobake-strides-'));
  try {
    const result = run(character, recording, { fps, folder, outputs: ['frames', 'pose'] });
    return { ...result, slide: await measureSlide(folder), seen: await inspect?.(folder, result.rows) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/**
 * For each visit to `state`, the furthest that a foot slides in one contact from the end of the blend into it. That
 * goes on through the blend out of it, into the cycle or the idle, until the input next changes.
 */
export function slidesAfterBlend({ events, slide }, { input }, state: string) {
  return events
    .filter((event) => event.machine === 'locomotion' && event.to === state)
    .map(({ time, duration }) => {
      const from = time + duration;
      const to = input.find((line) => line.time > time + 1e-6)?.time ?? Number.POSITIVE_INFINITY;
      const distances = slide.contacts
        .filter((contact) => contact.to > from && contact.from < to)
        .map((contact) => {
          const own = slide.samples.filter(
            (s) => s.side === contact.side && s.time > contact.from && s.time <= contact.to,
          );
          const step = (contact.to - contact.from) / own.length;
          return own.reduce(
            (sum, s) => sum + (s.time - step >= from - 1e-4 && s.time < to - 1e-4 ? s.speed * step : 0),
            0,
          );
        });
      return { time, meters: Math.max(0, ...distances) };
    });
}

/** For each row: the gap between the shins in metres, and each knee's bend in degrees. */
export async function legsOf(folder, rows) {
  const pose = await playPose(folder);
  const legs = ['l', 'r'].map((side) => ['thigh', 'calf', 'foot'].map((bone) => pose.node(`${bone}_${side}`)));
  return rows.map(({ time, state }) => {
    pose.seek(time);
    const points = legs.map((leg) => leg.map((node) => node.getWorldPosition(new Vector3())));
    const [left, right] = points.map(([, knee, ankle]) => new Line3(knee, ankle));
    const along = Array.from({ length: 21 }, (_, i) => left.at(i / 20, new Vector3()));
    return {
      time,
      state,
      gap: Math.min(...along.map((point) => right.closestPointToPoint(point, true, new Vector3()).distanceTo(point))),
      knees: points.map(
        ([hip, knee, ankle]) => (knee.clone().sub(hip).angleTo(ankle.clone().sub(knee)) * 180) / Math.PI,
      ),
    };
  });
}
