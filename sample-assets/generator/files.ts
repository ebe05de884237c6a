import { selectClips } from '../../src/clip/select.js';
import { FEMININE } from './body/proportions.js';
import { CLIPS } from './clips.js';
import { generateLevel } from './level.js';
import { generateMannequin, type Sample } from './mannequin.js';
import type { ClipSet } from './motion/motion.js';
import { generateProps } from './props/file.js';
import { ALS_ACTIONS } from './sets/als/actions.js';
import { ALS_ADDITIVES } from './sets/als/additives.js';
import { ALS_AIR } from './sets/als/air.js';
import { ALS_GROUND } from './sets/als/ground.js';
import { ALS_OVERLAYS } from './sets/als/overlays.js';
import { LYRA_LAYER_SETS } from './sets/lyra/layer-sets.js';

/** `clips` are patterns that keep only some of the file's clips, for a quick look at those. */
type Generate = (clips?: readonly string[]) => Promise<Sample>;

function withClips(set: ClipSet): Generate {
  return (clips) => {
    const chosen = selectClips(Object.keys(set), clips);
    return generateMannequin(Object.fromEntries(Object.entries(set).filter(([name]) => chosen.includes(name))));
  };
}

/** All that `npm run samples` writes into sample-assets/. */
export const SAMPLE_FILES: Readonly<Record<string, Generate>> = {
  'mannequin.glb': withClips(CLIPS),
  'mannequin-feminine.glb': () => generateMannequin({}, FEMININE),
  'props.glb': generateProps,
  'level.glb': generateLevel,
  'als.glb': withClips({ ...ALS_GROUND, ...ALS_AIR, ...ALS_ACTIONS, ...ALS_ADDITIVES, ...ALS_OVERLAYS }),
  'lyra.glb': withClips(LYRA_LAYER_SETS),
};
