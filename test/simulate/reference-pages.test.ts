import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { generateReferencePages } from '../../scripts/settings.js';
import { packagePath } from '../../src/package-root.js';

// Biome pads the tables afterwards.
const unpadded = (page) => page.replace(/ *\| */g, '|').replace(/-{3,}/g, '---');

test.each(Object.entries(generateReferencePages()))('docs/%s is current (npm run settings)', (name, page) => {
  expect(unpadded(readFileSync(packagePath('docs', name), 'utf8'))).toBe(unpadded(page));
});
