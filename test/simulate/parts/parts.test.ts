import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { NodeIO } from '@gltf-transform/core';
import { Box3, Vector3 } from 'three';
import { afterAll, expect, test } from 'vitest';
import { rigOf } from '../../../src/clip/rig-of.js';
import { InputError } from '../../../src/errors.js';
import { openGltf } from '../../../src/formats/gltf/open.js';
import { stateOf } from '../../../src/runtime/parts/parts.js';
import { PawnParts } from '../../../src/runtime/parts/pawn.js';
import { loadCharacter } from '../../../src/simulate/character/load.js';
import { loadParts } from '../../../src/simulate/parts/load.js';
import { partsSchema } from '../../../src/simulate/parts/schema.js';
import { expectClose } from '../../support/assets.js';
import { scratchFolder } from '../../support/cli.js';
import { khronosIssues } from '../../support/khronos.js';
import { playPose } from '../../support/played-pose.js';
import { run } from '../../support/simulate.js';

const SAMPLES = fileURLToPath(new URL('../../../sample-assets', import.meta.url));
const RECORDING = join(SAMPLES, 'recordings/lyra-parts.json');
const character = await loadCharacter(join(SAMPLES, 'lyra.character.json'));
const { rig } = character.skeleton;

const HAT = { asset: 'props.glb', node: 'hat' };
const FEMININE = { asset: 'mannequin-feminine.glb', tags: ['Style.Feminine'] };
const load = (parts, items = {}) => loadParts(partsSchema.parse(parts), items, SAMPLES, rig);
const wearing = async (parts) => ({ ...character, parts: await load(parts) });
const commands = (...list) => ({
  duration: 0.1 * (list.length + 1),
  input: list.map((parts, i) => ({ time: 0.1 * (i + 1), parts })),
});
const changesOf = (rows, column) => rows.map((row) => row[column]).filter((value, i, all) => value !== all[i - 1]);

/** A run's pose.glb, which the validator must find nothing in. */
async function posed(who, recording, folder = scratchFolder()) {
  const result = run(who, recording, { folder });
  const { errors, warnings } = await khronosIssues(readFileSync(join(folder, 'pose.glb')));
  expect([...errors, ...warnings]).toEqual([]);
  return { ...result, folder, pose: await playPose(folder) };
}

/** A few hundred of the skinned vertices under a node, in the world. */
function skinOf(node) {
  return node.getObjectsByProperty('isSkinnedMesh', true).flatMap((mesh) => {
    const length = Math.floor(mesh.geometry.attributes.position.count / 20);
    return Array.from({ length }, (_, i) => mesh.getVertexPosition(20 * i, new Vector3()));
  });
}
/** By its name in the file, which three.js may have changed. */
const bodyIn = ({ scene }, name) => scene.children.find(({ userData }) => userData.name === name);
const heightOf = (node) => new Box3().setFromPoints(skinOf(node)).getSize(new Vector3()).y;
const isSeen = (node) => node.matrixWorld.getMaxScaleOnAxis() > 0;
const expectAt = (node, other) => expectClose(node.matrixWorld.elements, other.matrixWorld.elements, 1e-5);

const sample = await posed(character, RECORDING, mkdtempSync(join(tmpdir(), 'locobake-')));
afterAll(() => rmSync(sample.folder, { recursive: true }));

test('the sample recording meets its expectations', () => {
  expect(sample.summary.expectations.map(({ met }) => met)).toEqual(Array(5).fill(true));
});

test('on every tick three.js shows just what is worn and held, where the body is on that tick', () => {
  const { pose, rows } = sample;
  const between = (time, from, to) => time > from + 1e-6 && time < to + 1e-6;
  for (const { time } of rows) {
    pose.seek(time);
    const spans = [
      ['hat', 'hand_l', 0.5, 1],
      ['hat_copy', 'head', 1, 5.5],
      ['pistol', 'hand_r', 2, 3],
      ['rifle', 'hand_r', 3, 6],
      ['foot_l_copy', 'foot_l', 0.5, 5],
      ['index_03_r_copy', 'index_03_r', 0.5, 5],
    ];
    for (const [name, bone, from, to] of spans) {
      expect(isSeen(pose.node(name)), `${name} at ${time}`).toBe(between(time, from, to));
      if (between(time, from, to)) expectAt(pose.node(name), pose.node(bone));
    }
    const [own, feminine] = ['Mannequin', 'Mannequin_copy'].map((name) => heightOf(bodyIn(pose, name)));
    const [seen, hidden] = between(time, 0.5, 5) ? [feminine, own] : [own, feminine];
    expect(seen).toBeGreaterThan(1.4);
    expect(hidden).toBeLessThan(1e-4);
  }
});

test("a body that was hidden comes back on the character's own bones, which still read as its rig", async () => {
  sample.pose.seek(5.2);
  const [{ skeleton }] = bodyIn(sample.pose, 'Mannequin').getObjectsByProperty('isSkinnedMesh', true);
  const { nodes, skins } = character.body.json;
  for (const [i, joint] of skins[0].joints.entries()) expectAt(skeleton.bones[i], sample.pose.node(nodes[joint].name));
  const { asset } = await openGltf(join(sample.folder, 'pose.glb'));
  expect(rigOf(asset).roles).toEqual(rig.roles);
});

test('a body that is hidden throughout is left out, and a rigid part without a socket is at the origin', async () => {
  const io = new NodeIO();
  const document = await io.read(join(SAMPLES, 'props.glb'));
  for (const node of document.getRoot().listNodes()) node.setExtras({});
  const asset = join(scratchFolder(), 'loose.glb');
  await io.write(asset, document);
  const assets = { feminine: { ...FEMININE, node: 'Mannequin', hidesBody: true }, box: { asset, node: 'box' } };
  const who = await wearing({ assets, start: ['feminine', 'box'] });
  const { pose } = await posed(who, { duration: 0.5, input: [{ time: 0, move: [1, 0], look: [40, 0] }] });
  pose.seek(0.5);
  expect(skinOf(bodyIn(pose, 'Mannequin'))).toEqual([]);
  expect(heightOf(bodyIn(pose, 'Mannequin_copy'))).toBeGreaterThan(1.4);
  expectAt(pose.node('box'), pose.node('locobake_origin'));
});

test('a replica that reads events.jsonl has the same parts, tags and body on every tick', () => {
  const lines = readFileSync(join(sample.folder, 'events.jsonl'), 'utf8').trim().split('\n');
  const log = lines.map((line) => JSON.parse(line)).filter(({ name }) => name === 'PartsReplicated');
  expect(log).toHaveLength(4);
  const replica = new PawnParts(character.parts.catalog, 'client');
  for (const row of sample.rows) {
    while (log[0]?.time < row.time + 1e-3) replica.receive(log.shift().data);
    const { parts, tags, body } = stateOf(replica);
    expect([parts.join(' '), tags.join(' '), body]).toEqual([row.parts, row.partTags, row.body]);
  }
});

test.each([
  ['listenServer', ['feminine', 'feminine,hat'], 'Feminine'],
  ['client', ['feminine,hat'], 'Feminine'],
  ['dedicatedServer', [], 'Masculine'],
])('a %s logs the same batch, and fires as its kind does', (netMode, changes, body) => {
  const { events, rows } = run(character, { netMode, ...commands([{ add: 'feminine' }, { add: 'hat' }]) });
  const dataOf = (wanted) => events.filter(({ name }) => name === wanted).map(({ data }) => data);
  const add = [
    { handle: 0, asset: 'feminine', collision: 'NoCollision' },
    { handle: 1, asset: 'hat', socket: 'head', collision: 'NoCollision' },
  ];
  expect(dataOf('PartsReplicated')).toEqual([{ remove: [], add, change: [] }]);
  expect(dataOf('OnCharacterPartsChanged').map(({ parts }) => parts.join())).toEqual(changes);
  expect(rows.at(-1).body).toBe(body);
});

test('commands work by name, by handle, through cheats and through possession', () => {
  const recording = commands(
    { add: 'hat' },
    { add: 'feminine', cheat: 'replace' },
    { add: 'hat', cheat: 'add' },
    { clear: 'cheats' },
    { change: 3, to: 'feminine' },
    [{ possess: false }, { add: 'hat' }],
    { possess: true },
    { remove: 4 },
  );
  const worn = ['', 'hat', 'feminine', 'feminine hat', 'hat', 'feminine', '', 'feminine hat', 'hat'];
  expect(changesOf(run(character, recording).rows, 'parts')).toEqual(worn);
});

test('a command at time 0 is in place for the first pose, and its tags choose the set of an item', () => {
  const input = [{ time: 0, parts: { add: 'feminine' }, equip: 'Pistol' }];
  const { rows, events } = run(character, { duration: 0.1, input });
  expect(rows[0].body).toBe('Feminine');
  expect(Object.values(rows.at(-1))).toContain('Pistol Feminine');
  expect(events.find(({ name }) => name === 'PartsReplicated').time).toBe(0);
});

test('a new body starts the pose afresh while the capsule carries on, and a hat does not', () => {
  const jog = (parts) => {
    const input = [
      { time: 0, move: [0, 1] },
      { time: 2, parts },
    ];
    return run(character, { duration: 3, input }).rows;
  };
  const [bare, hatted, swapped] = [[], { add: 'hat' }, { add: 'feminine' }].map(jog);
  const but = ({ parts: _, ...row }) => row;
  expect(hatted.map(but)).toEqual(bare.map(but));
  expect(swapped.map(({ z }) => z)).toEqual(bare.map(({ z }) => z));
  expect(changesOf(bare.slice(120), 'state')).toEqual(['Cycle']);
  expect(changesOf(swapped.slice(120), 'state')).toContain('Start');
});

test.each([
  [{ add: 'hatt' }, 'input[0]: parts: unknown part "hatt". Did you mean "hat"?'],
  [{ remove: 'cape' }, 'unknown part "cape". Choose from "feminine", "hat".'],
  [{ change: 0, to: 'cape' }, 'unknown part "cape"'],
  [[{ add: 'hat' }, { add: 'hat', socket: 'haed' }], 'parts[1]: unknown socket "haed". Did you mean "head"?'],
  [{ add: 'feminine', socket: 'head' }, 'takes no socket'],
  [{ add: 'hat', remove: 'hat' }, 'Give a list'],
  [{ remove: 'hat', socket: 'head' }, '"socket" does not go with "remove"'],
  [{}, 'give one of "add"'],
])('the command %j is refused', (command, message) => {
  const attempt = () => run(character, commands(command));
  expect(attempt).toThrow(InputError);
  expect(attempt).toThrow(message);
});

test.each([
  [{ assets: { hat: { ...HAT, socket: 'haed' } } }, 'parts.assets.hat: unknown socket "haed". Did you mean "head"?'],
  [{ assets: { hat: { ...HAT, node: 'hatt' } } }, 'unknown node "hatt". Did you mean "hat"?'],
  [{ assets: { hat: { ...HAT, node: 'rifle_grip' } } }, 'holds no mesh'],
  [{ assets: { hat: { ...HAT, pose: 'copy' } } }, 'cannot copy the pose'],
  [{ assets: { hat: { node: 'hat' } } }, 'Give the "asset"'],
  [{ assets: { hat: { asset: 'absent.glb' } } }, 'parts.assets.hat: '],
  [{ assets: { her: { ...FEMININE, pose: 'copy', socket: 'head' } } }, 'takes no "socket"'],
  [{ assets: { hat: HAT }, start: ['cap'] }, 'parts.start[0]: unknown part "cap"'],
  [{ assets: { hat: HAT }, pick: [null, 'cap'] }, 'parts.pick[1]: unknown part "cap"'],
  [{ assets: { her: FEMININE }, bodies: [{ name: 'Q', tags: ['Style.Femine'] }] }, 'Did you mean "Style.Feminine"?'],
  [{ assets: { hat: HAT }, bodies: [{ name: 'Q', tags: ['Style'] }] }, 'unknown tag "Style". Give it to a part'],
])('the parts %j are refused', async (parts, message) => {
  const error = await load(parts).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(message);
});

test('a copying part in other units than the character is refused', async () => {
  const io = new NodeIO();
  const document = await io.read(join(SAMPLES, FEMININE.asset));
  for (const node of document.getRoot().listNodes()) node.setTranslation(node.getTranslation().map((x) => 100 * x));
  const asset = join(scratchFolder(), 'large.glb');
  writeFileSync(asset, await io.writeBinary(document));
  await expect(load({ assets: { large: { asset } } })).rejects.toThrow('100 times as long');
});
