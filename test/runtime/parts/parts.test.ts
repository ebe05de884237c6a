import fc from 'fast-check';
import { expect, test } from 'vitest';
import { GraphEvents } from '../../../src/runtime/graph/events.js';
import { NO_PARTS, partOf } from '../../../src/runtime/parts/catalog.js';
import { ControllerParts, pickIndex } from '../../../src/runtime/parts/controller.js';
import { CharacterParts, stateOf } from '../../../src/runtime/parts/parts.js';
import { PawnParts } from '../../../src/runtime/parts/pawn.js';
import { hasTag } from '../../../src/runtime/parts/tags.js';

const catalog = {
  ...NO_PARTS,
  assets: new Map([
    ['quinn', { tags: ['Style.Feminine'], pose: 'copy' }],
    ['hat', { tags: [], pose: 'rigid', socket: 'head' }],
    ['plate', { tags: ['Armor.Heavy.Steel'], pose: 'rigid' }],
  ]),
  sockets: new Map([
    ['head', 5],
    ['hand_r', 9],
  ]),
  bodyRules: [
    { tags: ['Armor'] },
    { tags: ['Style.Feminine', 'Armor.Heavy'], body: { name: 'Knight', physicsAsset: 'Bulky' } },
    { tags: ['Style.Feminine'], body: { name: 'Quinn' } },
  ],
  defaultBody: { name: 'Manny' },
};
const [quinn, hat, plate, nothing] = ['quinn', 'hat', 'plate', undefined].map((name) => partOf(catalog, name));

/** A pawn, and its state at each of its events. */
function watched(mode = 'listenServer', from = catalog) {
  const pawn = new PawnParts(from, mode);
  const events = [];
  pawn.listeners.push(() => events.push(stateOf(pawn)));
  return { pawn, events };
}
const worn = (pawn) => pawn.entries.map(({ asset, handle }) => `${asset}:${handle}`);

test('handles count up and are never reused, and each spawn or removal selects the body and fires', () => {
  const { pawn, events } = watched();
  expect([pawn.add(quinn), pawn.add(hat)]).toEqual([0, 1]);
  pawn.remove(0);
  expect(pawn.add(plate)).toBe(2);
  expect(events.map(({ body }) => body)).toEqual(['Quinn', 'Quinn', 'Manny', 'Manny']);
});

test('an unknown handle does nothing, and an entry without an asset is kept but spawns nothing', () => {
  const { pawn, events } = watched();
  pawn.remove(7);
  pawn.change(7, hat);
  expect(pawn.takeBatch()).toBeUndefined();
  pawn.add(nothing);
  expect([pawn.entries.length, pawn.instances.length, events.length]).toEqual([1, 0, 0]);
});

test('a part goes to its own socket, the one asked for, or the origin, and a bad one changes nothing', () => {
  const { pawn } = watched();
  for (const part of [hat, partOf(catalog, 'hat', { socket: 'hand_r' }), plate]) pawn.add(part);
  expect(pawn.instances.map(({ bone }) => bone)).toEqual([5, 9, undefined]);
  expect(() => pawn.add({ ...hat, socket: 'haed' })).toThrow('unknown socket "haed". Did you mean "head"?');
  expect(() => pawn.change(0, { ...quinn, socket: 'head' })).toThrow('takes no socket');
  expect(worn(pawn)).toEqual(['hat:0', 'hat:1', 'plate:2']);
  expect(pawn.add(hat)).toBe(3);
});

test('a tag satisfies its parents, and neither its children nor a mere prefix', () => {
  const wanted = ['A.Bb.C', 'A.Bb', 'A', 'A.B', 'A.Bb.C.D', 'Bb'];
  expect(wanted.filter((tag) => hasTag(['A.Bb.C'], tag))).toEqual(['A.Bb.C', 'A.Bb', 'A']);
});

test.each([
  [undefined, [undefined, 'Bulky']],
  ['Forced', ['Forced', 'Forced']],
])('the first rule with a body and all its tags wins (forced physics asset: %s)', (forcedPhysicsAsset, physics) => {
  const { pawn, events } = watched('listenServer', { ...catalog, forcedPhysicsAsset });
  pawn.add(plate);
  pawn.add(quinn);
  expect(events.map(({ body }) => body)).toEqual(['Manny', 'Knight']);
  expect(events.map(({ physicsAsset }) => physicsAsset)).toEqual(physics);
});

test('requests wait for a pawn, and move to each new one', () => {
  const controller = new ControllerParts();
  const [first, second] = [new PawnParts(catalog), new PawnParts(catalog)];
  controller.add(quinn);
  expect(controller.requests[0].handle).toBeUndefined();
  controller.possess(first);
  controller.possess(first);
  controller.add(hat);
  expect(worn(first)).toEqual(['quinn:0', 'hat:1']);
  controller.remove(({ part }) => part === quinn);
  controller.possess(second);
  expect([worn(first), worn(second)]).toEqual([[], ['hat:0']]);
});

test('a cheat can suppress the natural parts, on this pawn and the next, until it is cleared', () => {
  const controller = new ControllerParts();
  const [first, second] = [new PawnParts(catalog), new PawnParts(catalog)];
  controller.possess(first);
  controller.add(quinn);
  controller.addCheat(hat, false);
  expect(worn(first)).toEqual(['quinn:0', 'hat:1']);
  controller.addCheat(plate, true);
  expect(controller.requests.map(({ source }) => source)).toEqual(['NaturalSuppressedViaCheat', 'Cheat', 'Cheat']);
  controller.possess(second);
  expect(worn(second)).toEqual(['hat:0', 'plate:1']);
  controller.clearCheats();
  expect(worn(second)).toEqual(['quinn:2']);
});

test('the picker wears one of its choices, the same for a seed, and each about as often', () => {
  const picks = () =>
    Array.from({ length: 20 }, (_, seed) =>
      stateOf(new CharacterParts({ ...catalog, pick: ['quinn', 'plate'], start: ['hat'], seed }).pawn).parts.join(),
    );
  expect(picks()).toEqual(picks());
  expect(new Set(picks())).toEqual(new Set(['quinn,hat', 'plate,hat']));
  const counts = [0, 0, 0];
  for (let seed = 0; seed < 3000; seed++) counts[pickIndex(seed, 3)]++;
  for (const count of counts) expect(Math.abs(count - 1000)).toBeLessThan(80);
});

test('a replica takes removals, then additions, then changes, with one event for each group', () => {
  const server = new PawnParts(catalog);
  const { pawn: client, events } = watched('client');
  for (const part of [quinn, hat, hat]) server.add(part);
  client.receive(server.takeBatch());
  server.change(2, plate);
  server.add(quinn);
  server.add(hat);
  server.remove(0);
  server.remove(1);
  client.receive(server.takeBatch());
  expect(events.map(({ parts }) => parts.join())).toEqual(['quinn,hat,hat', 'hat', 'hat,quinn,hat', 'plate,quinn,hat']);
  expect(() => client.add(hat)).toThrow('Only the authority');
  expect(() => client.remove(2)).toThrow('Only the authority');
});

test('a part that comes and goes within a tick is not sent', () => {
  const server = new PawnParts(catalog);
  server.remove(server.add(hat));
  expect(server.takeBatch()).toBeUndefined();
});

test('a dedicated server keeps the list, but has no instance, event or new body', () => {
  const { pawn, events } = watched('dedicatedServer');
  pawn.add(quinn);
  expect([worn(pawn), pawn.instances, events, pawn.body.name]).toEqual([['quinn:0'], [], [], 'Manny']);
});

test('only a body that differs at the end of a tick counts as new', () => {
  const parts = new CharacterParts(catalog);
  const events = new GraphEvents();
  parts.controller.add(hat);
  expect(parts.publish(events)).toBe(false);
  parts.controller.add(quinn);
  expect([parts.publish(events), parts.publish(events)]).toEqual([true, false]);
  parts.controller.change(
    () => true,
    (part) => part,
  );
  expect(parts.publish(events)).toBe(false);
});

const anyPart = fc.constantFrom(quinn, hat, plate, nothing, partOf(catalog, 'hat', { socket: 'hand_r' }), {
  ...plate,
  collision: 'UseCollisionFromCharacterPart',
});
const anyEdit = fc.record({
  verb: fc.constantFrom('add', 'add', 'remove', 'change', 'cheat', 'clear', 'possess'),
  part: anyPart,
  handle: fc.nat(8),
  flag: fc.boolean(),
});
const anyTicks = fc.array(fc.array(anyEdit, { maxLength: 6 }), { maxLength: 12 });

function edit(controller, pawn, { verb, part, handle, flag }) {
  const matches = (request) => request.handle === handle;
  if (verb === 'add') controller.add(part);
  if (verb === 'remove') controller.remove(matches);
  if (verb === 'change') controller.change(matches, () => part);
  if (verb === 'cheat') controller.addCheat(part, flag);
  if (verb === 'clear') controller.clearCheats();
  if (verb === 'possess') controller.possess(flag ? pawn : undefined);
}

test('after any edits, replicas fed by the log as JSON equal the authority on every tick', () => {
  const property = fc.property(anyTicks, (ticks) => {
    const { controller, authority } = new CharacterParts(catalog);
    const { pawn: client, events } = watched('client');
    const dedicated = watched('dedicatedServer');
    for (const edits of ticks) {
      for (const each of edits) edit(controller, authority, each);
      const batch = authority.takeBatch();
      events.length = 0;
      if (batch) for (const replica of [client, dedicated.pawn]) replica.receive(JSON.parse(JSON.stringify(batch)));
      expect([client.entries, dedicated.pawn.entries]).toEqual([authority.entries, authority.entries]);
      expect([client.instances, stateOf(client)]).toEqual([authority.instances, stateOf(authority)]);
      expect(events.length).toBeLessThanOrEqual(3);
      const applied = controller.requests.filter(({ handle }) => handle !== undefined);
      const asked = applied.map(({ part, handle }) => ({ ...part, handle })).sort((a, b) => a.handle - b.handle);
      expect(asked).toEqual(authority.entries);
    }
    expect([dedicated.events, dedicated.pawn.body.name]).toEqual([[], 'Manny']);
  });
  fc.assert(property, { seed: 8, numRuns: 300 });
});

test('after any edits, a simulated client wears what a listen server does', () => {
  const property = fc.property(anyTicks, (ticks) => {
    const both = ['listenServer', 'client'].map((mode) => new CharacterParts({ ...catalog, start: ['quinn'] }, mode));
    for (const edits of ticks) {
      const [server, client] = both.map((parts) => {
        for (const each of edits) edit(parts.controller, parts.authority, each);
        return [parts.publish(new GraphEvents()), ...parts.probes.map((probe) => probe.read())];
      });
      expect(client).toEqual(server);
    }
  });
  fc.assert(property, { seed: 9, numRuns: 200 });
});
