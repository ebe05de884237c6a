import { join } from 'node:path';
import { expect, test } from 'vitest';
import { locobake, scratchFolder } from '../support/cli.js';
import { corpusFiles, corpusPath } from '../support/corpus.js';
import { expectLosslessBake, haveSameBytes } from '../support/lossless.js';

test.each(['als', 'lyra'])('%s bakes every glTF file without loss, and again to the same bytes', async (preset) => {
  const [once, twice] = [scratchFolder(), scratchFolder()];
  const names = corpusFiles('**/*.{glb,gltf}');
  const first = locobake('bake', corpusPath('.'), '--preset', preset, '--out-dir', once, '--json');
  expect(first.status, first.stderr).toBe(0);
  const { files } = first.json();
  expect(files.map((file) => file.input)).toEqual(names.map(corpusPath));
  expect(locobake('bake', once, '--preset', preset, '--out-dir', twice).status).toBe(0);
  expect(names.filter((name) => !haveSameBytes(join(once, name), join(twice, name)))).toEqual([]);
  for (const report of files) await expectLosslessBake(report.input, report.output, report);
});
