import { Camera } from '../../../src/runtime/camera/camera.js';
import { CAMERA_CURVES } from '../../../src/runtime/camera/curves.js';
import { CAMERA_SETTINGS } from '../../../src/runtime/camera/settings.js';
import { MOVER_SETTINGS } from '../../../src/runtime/character/mover/settings.js';
import { CharacterState } from '../../../src/runtime/character/state.js';
import { Graph, restPose } from '../../../src/runtime/graph/index.js';
import { createPoseArena } from '../../../src/runtime/pose/arena.js';
import { FLOATS_PER_JOINT, ROTATION } from '../../../src/runtime/pose/pose.js';
import { resolveSettings } from '../../../src/runtime/settings.js';
import { treeOf } from '../../support/runtime.js';
import { ground, solidWorld } from '../../support/solid-world.js';

export const RATES = [30, 60, 120];
export const HEAD = FLOATS_PER_JOINT;

/** A camera on a figure that tests move by hand: a root, and a head 1.6 m up whose bone lies on its side. */
export function stand({
  fps = 60,
  state = {},
  settings = {},
  transitions = {},
  solids = [ground()],
  hasHead = true,
  debugView = false,
} = {}) {
  const tree = treeOf([-1, 0], [0, 1.6 * (settings.size ?? 1), 0]);
  tree.rest.set([0, 0, Math.SQRT1_2, Math.SQRT1_2], HEAD + ROTATION);
  const host = new Graph(createPoseArena(tree), { transitions });
  const model = host.arena.createPose();
  const character = Object.assign(new CharacterState(), state);
  const controls = { debugView };
  const world = solidWorld(solids);
  const camera = new Camera({
    graph: host,
    skeleton: { joints: hasHead ? { head: 1 } : {}, standing: tree.rest },
    model,
    world,
    settings: resolveSettings({ ...MOVER_SETTINGS, ...CAMERA_SETTINGS }, settings),
    character,
  });
  host.start(restPose(host));
  camera.start(controls);

  function run(seconds, changes = {}) {
    Object.assign(character, changes);
    for (let tick = 0; tick < Math.round(seconds * fps); tick++) {
      world.advance(1 / fps);
      host.tick(1 / fps);
      camera.tick(controls, 1 / fps);
    }
  }
  const curve = (name) => camera.curves[CAMERA_CURVES.indexOf(name)];
  const triple = (name) => ['X', 'Y', 'Z'].map((axis) => curve(`${name}_${axis}`));
  return { camera, character, controls, host, model, run, curve, triple };
}
