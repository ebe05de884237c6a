import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { unknownName } from '../../src/errors.js';
import { SAMPLE_FILES } from './files.js';

// npm run samples [-- FILE... --clips GLOB --out-dir DIR]
const { values, positionals } = parseArgs({
  options: { clips: { type: 'string', multiple: true }, 'out-dir': { type: 'string' } },
  allowPositionals: true,
});
if (values.clips && !values['out-dir']) throw new Error('--clips needs --out-dir, so that no sample loses clips.');
const folder = values['out-dir'] ?? fileURLToPath(new URL('..', import.meta.url));
mkdirSync(folder, { recursive: true });

for (const name of positionals.length > 0 ? positionals : Object.keys(SAMPLE_FILES)) {
  if (!SAMPLE_FILES[name]) throw unknownName('sample', name, Object.keys(SAMPLE_FILES));
  const { glb, truth } = await SAMPLE_FILES[name](values.clips);
  writeFileSync(join(folder, name), glb);
  console.log(`${name}: ${Object.keys(truth).length} clips, ${Math.round(glb.length / 1000)} kB`);
}
