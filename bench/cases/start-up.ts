import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { against, type Group, LOCOBAKE, timeCommands } from '../harness.js';

const MOST_EXTRA_MILLISECONDS = 50;

export const startUp: Group = {
  name: 'start-up',
  run(folder) {
    const empty = join(folder, 'empty.js');
    writeFileSync(empty, '');
    const [bare, version, help] = timeCommands([
      { name: 'bare Node', args: [empty] },
      { name: '--version', args: [LOCOBAKE, '--version'] },
      { name: '--help', args: [LOCOBAKE, '--help'] },
    ]);
    const [versionExtra, helpExtra] = [version, help].map((each) => Math.round(each.milliseconds - bare.milliseconds));
    return [
      bare,
      { ...version, verdict: `${versionExtra} ms more (${against(versionExtra, MOST_EXTRA_MILLISECONDS)})` },
      { ...help, verdict: `${helpExtra} ms more, to load the whole program` },
    ];
  },
};
