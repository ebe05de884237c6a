import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { loadGltf } from '../../src/formats/gltf/load.js';
import { khronosIssues } from './khronos.js';

/** Whether `text` can be had from `longer` by leaving characters out. */
function isWithin(text, longer) {
  let at = 0;
  for (let i = 0; i < longer.length && at < text.length; i++) if (longer[i] === text[at]) at++;
  return at === text.length;
}

/** Checks that `output` is `input` with stored data added and nothing else, and that no clip went unexplained. */
export async function expectLosslessBake(input, output, report) {
  const [before, after] = [await loadGltf(input), await loadGltf(output)];
  const animations = after.json.animations?.map((animation, i) => {
    const { locobake, ...others } = animation.extras ?? {};
    const { status, reason } = report.clips[i];
    expect(status === 'baked' ? locobake.version : reason).toBeTruthy();
    const hadExtras = before.json.animations[i].extras !== undefined;
    return { ...animation, extras: hadExtras || Object.keys(others).length > 0 ? others : undefined };
  });
  expect(JSON.stringify({ ...after.json, animations }) === JSON.stringify(before.json)).toBe(true);
  expect(isWithin(before.text, after.text)).toBe(true);
  const dataOf = (file) => Buffer.concat([...file.buffers, ...file.otherChunks.map((c) => c.bytes)].filter(Boolean));
  expect(dataOf(after).equals(dataOf(before))).toBe(true);
  const { errors } = await khronosIssues(output);
  if (errors.length > 0) expect(errors).toEqual((await khronosIssues(input)).errors);
}

export const haveSameBytes = (a, b) => readFileSync(a).equals(readFileSync(b));
