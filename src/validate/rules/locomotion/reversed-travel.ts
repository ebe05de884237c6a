import { hasFeet } from '../../../analysis/contacts/soles.js';
import type { Motion } from '../../../analysis/motion.js';
import * as affine from '../../../math/affine.js';
import { cheapest, minimum } from '../../../math/series.js';
import * as vec3 from '../../../math/vec3.js';
import { SIDES } from '../../../rig/rig.js';
import type { Problem } from '../../rule.js';
import { isGrounded } from './feet.js';
import { solePaths } from './unplanted.js';

/** In leg lengths over the lowest that a sole comes. */
const NEAR_FLOOR = 0.03;
/** Of the frames on the floor. A dragged foot is the lower one for half of them at most. */
const LEAST_SHARE = 0.75;

/**
 * A loop whose supporting foot overtakes its root. Its swinging foot may then be still over the ground and pass for
 * planted, so this goes by height alone.
 */
export function reversedTravel(motion: Motion): Problem | undefined {
  const { rig, frames, carrier } = motion;
  if (carrier.travel !== 'root' || !motion.loop || !hasFeet(rig) || !isGrounded(motion)) return undefined;
  const root = frames.transformsOf(rig.roles.root as number).map(affine.originOf);
  const soles = SIDES.map((side) => solePaths(motion, side));
  const low = minimum(soles.flatMap(({ heights }) => heights)) + NEAR_FLOOR * rig.legLengthMeters;
  const skids: { bone: number; time: number; value: number }[] = [];
  let [supported, overtaking, lastSkid] = [0, 0, Number.NaN];
  for (let i = 0; i < root.length - 1; i++) {
    const { bone, paths, heights } = cheapest(soles, (sole) => sole.heights[i] + sole.heights[i + 1]) ?? soles[0];
    if (heights[i] > low) continue;
    supported++;
    const step = vec3.horizontal(vec3.subtract(root[i + 1], root[i]));
    const along = vec3.normalize(step);
    const skid = minimum(paths.map((path) => vec3.dot(vec3.subtract(path[i + 1], path[i]), along)));
    if (!(skid > 1.2 * vec3.length(step))) continue;
    overtaking++;
    if (lastSkid !== i - 1 || skids.at(-1)?.bone !== bone) skids.push({ bone, time: frames.times[i], value: 0 });
    skids[skids.length - 1].value += skid;
    lastSkid = i;
  }
  const longest = cheapest(skids, ({ value }) => -value);
  // One stiff leg may sweep the floor in its swing.
  const isBothFeet = skids.some(({ bone }) => bone !== longest?.bone);
  if (!longest || !isBothFeet || overtaking < LEAST_SHARE * supported) return undefined;
  return {
    what: 'the root travels against its steps, so the foot on the floor skids',
    ...longest,
    remedy: "Reverse the root's travel, or turn the body to match it.",
  };
}
