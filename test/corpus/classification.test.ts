import { describe, expect, test } from 'vitest';
import { inspectAsset } from '../../src/bake/inspect.js';
import { wrapDegrees } from '../../src/math/scalar.js';
import { corpusAsset, importedTakes, KNIGHT, QUATERNIUS, ROBOT } from '../support/corpus.js';

// All labels here are model-labelled, from the clips' names and the corpus's notes: kind, direction in degrees, gait.
const LABELS = {
  [KNIGHT]: {
    Idle: 'idle',
    Unarmed_Idle: 'idle',
    '2H_Melee_Idle': 'idle',
    Walking_A: 'cycle 0 walk',
    Walking_B: 'cycle 0 walk',
    Walking_C: 'cycle 0 walk',
    Walking_Backwards: 'cycle 180 walk',
    Running_A: 'cycle 0 run',
    Running_B: 'cycle 0 run',
    Running_Strafe_Left: 'cycle -60 run',
    Running_Strafe_Right: 'cycle 60 run',
    Jump_Start: 'jump',
    Jump_Full_Short: 'jump',
    Jump_Full_Long: 'jump',
    Jump_Idle: 'fall',
    Jump_Land: 'land',
  },
  [QUATERNIUS]: {
    Idle_Loop: 'idle',
    Crouch_Idle_Loop: 'idle',
    Idle_Torch_Loop: 'idle',
    Idle_Talking_Loop: 'idle',
    Pistol_Idle_Loop: 'idle',
    Sword_Idle: 'idle',
    Walk_Loop: 'cycle 0 walk',
    Walk_Formal_Loop: 'cycle 0 walk',
    Crouch_Fwd_Loop: 'cycle 0 walk',
    Push_Loop: 'cycle 0 walk',
    Jog_Fwd_Loop: 'cycle 0 run',
    Sprint_Loop: 'cycle 0 sprint',
    Jump_Start: 'jump',
    Jump_Loop: 'fall',
    Jump_Land: 'land',
  },
  [ROBOT]: { Idle: 'idle', Walking: 'cycle 0 walk', Running: 'cycle 0 run', Jump: 'jump', WalkJump: 'jump' },
  'mesh2motion/human-addon-animations.glb': {
    'Fighting Idle': 'idle',
    'Idle Listening': 'idle',
    'Run Anime': 'cycle 0 run',
  },
  'mesh2motion/kaiju-animations.glb': { Idle: 'idle', Walk: 'cycle 0 walk', 'Walk RM': 'cycle 0 walk' },
  'kenney/character-soldier.glb': { idle: 'idle', walk: 'cycle 0', sprint: 'cycle 0', jump: 'jump', fall: 'fall' },
  'khronos-samples/CesiumMan.glb': { animation_0: 'cycle 0 walk' },
  'khronos-samples/cesium_man.gltf': { animation_0: 'cycle 0 walk' },
  'khronos-samples/Fox.glb': { Survey: 'idle', Walk: 'cycle 0 walk', Run: 'cycle 0 run' },
  'force-plates/treadmill-walk.glb': { gait: 'cycle 0 walk' },
  'force-plates/overground-walk.glb': { gait: 'cycle 0 walk' },
  accad: {
    A2: 'idle',
    B1: 'start 0 walk',
    B4: 'start 180 walk',
    B25: 'start 0 walk',
    C01: 'start 0 run',
    C27: 'start 0 run',
    B2: 'stop 0 walk',
    B24: 'stop 0 walk',
    C02: 'stop 0 run',
    C26: 'stop 0 run',
    B3: 'cycle 0 walk',
    B6: 'cycle 180 walk',
    C03: 'cycle 0 run',
    C04: 'cycle 0',
    C05: 'cycle 0',
    C07: 'cycle 180 run',
    B22: 'cycle -90',
    B23: 'cycle 90',
    C24: 'cycle -90',
    B7: 'turn',
    B9: 'turn 0',
    B10: 'turn 0',
    B12: 'turn 0',
    B14: 'turn 0',
    C11: 'turn 0',
    C13: 'turn 0',
    C15: 'turn 0',
    B15: 'pivot 0',
    C17: 'pivot 0',
    C10: 'pivot 180',
    B17: 'jump 0',
    B18: 'jump 0',
    C19: 'jump 0',
    C20: 'jump 0',
  },
};

const assetOf = (file) => (file === 'accad' ? importedTakes() : corpusAsset(file));

async function results(rename) {
  const rows = [];
  for (const [file, labels] of Object.entries(LABELS)) {
    const asset = await assetOf(file);
    const { clips } = inspectAsset({
      ...asset,
      clips: asset.clips.map((clip, i) => ({ ...clip, name: rename(clip.name, i, asset.clips) })),
    });
    for (const [name, label] of Object.entries(labels)) {
      const found =
        clips[asset.clips.findIndex((clip) => clip.name === name || clip.name.startsWith(`Male1_${name}_`))];
      const [kind, direction, gait] = label.split(' ');
      const isOnCourse = direction === undefined || Math.abs(wrapDegrees(found.direction - Number(direction))) <= 20;
      rows.push({
        clip: `${file} ${name}`,
        isRight: found.kind === kind && isOnCourse,
        hasGait: gait === undefined || found.gait === gait,
      });
    }
  }
  return rows;
}

describe('classification of the locomotion clips', () => {
  test('is right for at least 90% with their names scrambled', async () => {
    const rows = await results((_, i) => `take ${(i * 7919) % 1009}`);
    const wrong = rows.filter(({ isRight }) => !isRight).map(({ clip }) => clip);
    expect(wrong.length / rows.length, wrong.join('\n')).toBeLessThanOrEqual(0.1);
    expect(rows.filter(({ hasGait }) => !hasGait)).toEqual([]);
    console.log(`${rows.length - wrong.length} of ${rows.length} right. Wrong: ${wrong.join('; ')}`);
  });

  test("is right for at least 90% with each clip under another's name", async () => {
    const rows = await results((_, i, clips) => clips[(i + Math.ceil(clips.length / 2)) % clips.length].name);
    const wrong = rows.filter(({ isRight }) => !isRight).map(({ clip }) => clip);
    expect(wrong.length / rows.length, wrong.join('\n')).toBeLessThanOrEqual(0.1);
    console.log(`${rows.length - wrong.length} of ${rows.length} right. Wrong: ${wrong.join('; ')}`);
  });

  test('takes no attack, death or dodge for locomotion', async () => {
    const clips = [
      ...inspectAsset(await corpusAsset(KNIGHT)).clips,
      ...inspectAsset(await corpusAsset(QUATERNIUS)).clips,
    ];
    const actions = clips.filter(({ name }) => /attack|punch|death|dodge|roll|hit_|swim/i.test(name));
    expect(actions.length).toBeGreaterThan(30);
    expect(actions.filter(({ kind }) => kind !== 'other' && kind !== 'pose').map(({ name }) => name)).toEqual([]);
  });
});
