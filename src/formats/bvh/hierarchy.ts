import { quote, suggestion } from '../../errors.js';
import { LIMITS } from '../../limits.js';
import type { Vec3 } from '../../math/vec3.js';
import { NO_PARENT } from '../../rig/skeleton.js';
import { type Scanner, shown } from './scanner.js';

export interface Channel {
  /** 0, 1 or 2 for X, Y or Z. */
  readonly axis: number;
  /** Its place in a frame's row. */
  readonly column: number;
}

/** A ROOT, a JOINT or an End Site, which is named after its parent. */
export interface Joint {
  readonly name: string;
  readonly parent: number;
  offset: Vec3;
  readonly positions: Channel[];
  /** In the file's order, which is the order in which they multiply. */
  readonly rotations: Channel[];
}

export interface Hierarchy {
  /** Parents before their children. */
  readonly joints: readonly Joint[];
  /** Numbers in one frame. */
  readonly columns: number;
}

const CHANNEL_NAMES = ['Xposition', 'Yposition', 'Zposition', 'Xrotation', 'Yrotation', 'Zrotation'];
const REMEDY = 'Correct it, or export the take again.';

/** Reads from the first ROOT up to and including the word MOTION. */
export function readHierarchy(scanner: Scanner): Hierarchy {
  const joints: Joint[] = [];
  const placed = new Set<number>();
  let open = NO_PARENT;
  let columns = 0;
  for (;;) {
    const word = scanner.word();
    const keyword = word.toUpperCase().replace(/:$/, '');
    const isInJoint = open !== NO_PARENT;
    if (keyword === 'ROOT' || keyword === 'JOINT' || (isInJoint && /^END(_?SITE)?$/.test(keyword))) {
      if (joints.length === LIMITS.bvhJoints) {
        throw scanner.error(`the skeleton is over the limit of ${LIMITS.bvhJoints} joints. Export fewer.`);
      }
      open = joints.push(openJoint(scanner, open, keyword.startsWith('END') ? joints[open] : undefined)) - 1;
    } else if (isInJoint && keyword === 'OFFSET') {
      if (placed.has(open)) throw scanner.error(`${quote(joints[open].name)} has a second OFFSET. ${REMEDY}`);
      joints[open].offset = [scanner.number(), scanner.number(), scanner.number()];
      placed.add(open);
    } else if (isInJoint && keyword === 'CHANNELS') {
      columns += readChannels(scanner, joints[open], columns);
    } else if (isInJoint && keyword === '}') {
      if (!placed.has(open)) throw scanner.error(`${quote(joints[open].name)} has no OFFSET. ${REMEDY}`);
      open = joints[open].parent;
    } else if (!isInJoint && keyword === 'MOTION' && joints.length > 0) {
      return { joints, columns };
    } else {
      const outside = joints.length > 0 ? 'MOTION' : 'ROOT';
      const expected = isInJoint ? `a JOINT, an End Site or the "}" of ${quote(joints[open].name)}` : outside;
      throw scanner.error(`expected ${expected} but found ${shown(word)}. ${REMEDY}`);
    }
  }
}

function openJoint(scanner: Scanner, parent: number, endOf?: Joint): Joint {
  const written = scanner.name().replace(/^"(.*)"$/, '$1');
  const name = endOf ? `${endOf.name}_end` : written;
  const brace = scanner.word();
  if (brace !== '{')
    throw scanner.error(`expected the "{" of ${shown(name || 'a joint')} but found ${shown(brace)}. ${REMEDY}`);
  return { name, parent, offset: [0, 0, 0], positions: [], rotations: [] };
}

/** Returns how many there are. */
function readChannels(scanner: Scanner, joint: Joint, firstColumn: number): number {
  const { line } = scanner;
  const declared = scanner.number();
  let count = 0;
  for (; count < declared && !scanner.accept(/(JOINT|END|OFFSET)\b|\}/iy); count++) {
    const word = scanner.word();
    const kind = CHANNEL_NAMES.findIndex((name) => name.toLowerCase() === word.toLowerCase());
    if (kind < 0) {
      throw scanner.error(`expected a channel but found ${shown(word)}. ${suggestion(word, CHANNEL_NAMES)}`);
    }
    (kind < 3 ? joint.positions : joint.rotations).push({ axis: kind % 3, column: firstColumn + count });
  }
  if (count !== declared || scanner.accept(/[XYZ](position|rotation)/iy)) {
    throw scanner.error(
      `${quote(joint.name)} does not list the ${declared} channels that it declares. ${REMEDY}`,
      line,
    );
  }
  return count;
}
