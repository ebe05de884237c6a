import { join } from 'node:path';
import { against, corpusFile, type Group, inProject, LOCOBAKE, timeCommands } from '../harness.js';

const MOST_OF_PEER_TIME = 0.5;

export const validate: Group = {
  name: 'validate',
  run(folder) {
    const input = corpusFile('kaykit/Knight.glb');
    const copy = [inProject('node_modules/@gltf-transform/cli/bin/cli.js'), 'copy', input, join(folder, 'Knight.glb')];
    const [peer, ours] = timeCommands([
      { name: 'gltf-transform copy', args: copy },
      { name: 'validate', args: [LOCOBAKE, 'validate', input] },
    ]);
    const [time, memory] = [ours.milliseconds / peer.milliseconds, ours.peakMegabytes / peer.peakMegabytes];
    const verdict = `${time.toFixed(2)} of the time (${against(time, MOST_OF_PEER_TIME)}), ${memory.toFixed(2)} of the memory`;
    return [peer, { ...ours, verdict }];
  },
};
