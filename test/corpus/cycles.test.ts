import { expect, test } from 'vitest';
import { measureTravel } from '../../src/analysis/travel.js';
import { maximum, tabulate } from '../../src/math/series.js';
import * as vec3 from '../../src/math/vec3.js';
import { inThree, playedPositions } from '../modifiers/played.js';
import { motionOf, run } from '../support/assets.js';
import { corpusAsset, importedTakes, QUATERNIUS } from '../support/corpus.js';

const only = (asset, name) => ({ ...asset, clips: asset.clips.filter((clip) => clip.name === name) });
const cycleOf = async (name) => run(only(await importedTakes(), name), 'trim', { cycle: true }).asset;

/** The path of each role, a point a frame, as three.js plays it. */
async function pathsOf(asset) {
  const { rig, frames } = motionOf(asset);
  const roles = Object.entries(rig.roles);
  const played = playedPositions(
    await inThree(asset),
    0,
    frames.times,
    roles.map(([, bone]) => bone),
  );
  return Object.fromEntries(roles.map(([role], i) => [role, played.map((points) => points[i])]));
}

test.each([
  ['Male1_B3_Walk', cycleOf, [1.1, 1.5]],
  ['Male1_B6_WalkBackwards', cycleOf, [0.5, 1.3]],
  ['Male1_B9_WalkToTurnLeft90', cycleOf, [0.9, 1.5]],
  ['Male1_C03_Run', cycleOf, [4.4, 5.4]],
  ['Jog_Fwd_Loop', async (name) => only(await corpusAsset(QUATERNIUS), name), [2, 7]],
])(
  '%s becomes a loop without a seam or a slide',
  async (name, load, [slowest, fastest]) => {
    const open = await load(name);
    const { asset, clip } = run(open, 'loop');
    expect(run(asset, 'loop').clip).toBe(clip);
    const motion = motionOf(asset);
    const { speed, turn } = measureTravel(motion);
    expect(speed).toBeGreaterThan(slowest);
    expect(speed).toBeLessThan(fastest);
    expect(Math.abs(turn)).toBeLessThan(0.1);
    const [{ strike }] = motion.footing.contacts.left;
    expect(Math.min(strike, motion.duration - strike) * motion.fps).toBeLessThan(0.6);

    const [before, after] = [await pathsOf(open), await pathsOf(asset)];
    const last = after.pelvis.length - 1;
    const travel = vec3.horizontal(vec3.subtract(after.pelvis[last], after.pelvis[0]));
    const seamOf = (paths) =>
      maximum(
        Object.entries(paths).map(([role, path]) =>
          role === 'root' ? 0 : vec3.distance(vec3.add(path[0], travel), path[last]),
        ),
      );
    expect(seamOf(after)).toBeLessThan(1e-4);
    const bendsOf = (path) => {
      const steps = tabulate(last, (i) => vec3.subtract(path[i + 1], path[i]));
      return steps.map((step, i) => vec3.distance(step, steps.at(i - 1)));
    };
    for (const [role, path] of Object.entries(after)) {
      const [atSeam, ...elsewhere] = bendsOf(path);
      // The left foot lands on the seam, as abruptly as the right one does mid-cycle.
      const twin = bendsOf(after[role.replace(/_l$/, '_r')]).slice(1);
      expect(atSeam).toBeLessThanOrEqual(1.5 * maximum([...elsewhere, ...twin]));
    }

    // How far the edit moves an ankle over the ground between the first and last frames of a contact.
    const slides = Object.entries({ left: 'foot_l', right: 'foot_r' }).flatMap(([side, foot]) =>
      motion.footing.contacts[side].map(({ strike, lift }) => {
        const [first, end] = [Math.ceil(strike * motion.fps), Math.floor(lift * motion.fps)];
        const change = (frame) => vec3.subtract(after[foot][frame], before[foot][frame]);
        const drifts = tabulate(end - first, (i) =>
          vec3.subtract(change(((first + i) % last) + 1), change((first + i) % last)),
        );
        return vec3.length(vec3.horizontal(drifts.reduce(vec3.add, vec3.ZERO)));
      }),
    );
    expect(maximum(slides)).toBeLessThan(0.01);
  },
  60_000,
);
