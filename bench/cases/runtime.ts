import { fourClips } from '../four-clips.js';
import { bytesPerStep, type Group, timeSteps } from '../harness.js';

const LEAST_SPEED_UP = 25;

export const runtime: Group = {
  name: 'runtime',
  run() {
    const [full, sparse] = [fourClips('every channel'), fourClips('rotations')];
    const [peer, ours, sparsePeer] = timeSteps([full.peer, full.ours, sparse.peer]);
    const target = `${peer / ours >= LEAST_SPEED_UP ? 'meets' : 'MISSES'} ${LEAST_SPEED_UP}`;
    return [
      { name: 'three.js, 4 clips', milliseconds: peer },
      {
        name: '4 clips',
        milliseconds: ours,
        verdict: `${(peer / ours).toFixed(1)} times as fast (${target}), ${bytesPerStep(full.ours)} bytes allocated`,
      },
      {
        name: 'three.js, rotations only',
        milliseconds: sparsePeer,
        verdict: `${(sparsePeer / ours).toFixed(1)} times as long as ours with every channel`,
      },
    ];
  },
};
