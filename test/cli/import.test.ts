import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { marchBvh } from '../support/bvh.js';
import { locobakeIn, scratchFolder } from '../support/cli.js';
import { khronosIssues } from '../support/khronos.js';

const TAKE = marchBvh();

function project(files) {
  const folder = scratchFolder();
  const at = (name) => join(folder, name);
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(dirname(at(name)), { recursive: true });
    fs.writeFileSync(at(name), text);
  }
  return {
    at,
    run: (...args) => locobakeIn(folder, 'import', ...args),
    inspect: (name) => locobakeIn(folder, 'inspect', name, '--json').json(),
    written: () =>
      fs
        .readdirSync(folder, { recursive: true })
        .filter((name) => /\.(glb|gltf|bin|tmp)$/.test(name))
        .sort(),
  };
}

describe('import', () => {
  it.each(['actor.glb', 'actor.gltf'])('puts the takes of a folder into %s', async (output) => {
    const { at, run, inspect, written } = project({
      'in/anna/walk.bvh': TAKE,
      'in/ben/walk.bvh': TAKE,
      'in/pas de côté.BVH': TAKE,
    });
    const { status, stdout, stderr } = run('in', '-o', output);
    expect(status).toBe(0);
    expect(stdout).toContain('3 takes: 3 done');
    expect(stderr.match(/centimetres/g)).toHaveLength(1);
    expect(written()).toEqual([output]);
    expect(await khronosIssues(at(output))).toEqual({ errors: [], warnings: [] });
    const { rig, clips } = inspect(output);
    expect(clips.map(({ name }) => name)).toEqual(['anna/walk', 'ben/walk', 'pas de côté']);
    expect(rig.roles).toMatchObject({ pelvis: 'Hips', foot_l: 'LeftFoot' });
  });

  it('gives equal bytes for equal input', () => {
    const { at, run } = project({ 'a/walk.bvh': TAKE, 'b/walk.bvh': TAKE });
    run('a', '-o', 'a.glb');
    run(at('b/walk.bvh'), '-o', 'b.glb');
    expect(fs.readFileSync(at('a.glb')).equals(fs.readFileSync(at('b.glb')))).toBe(true);
  });

  it('keeps the tree under --out-dir, and goes on after a bad take', () => {
    const { run, written } = project({ 'in/a.bvh': TAKE, 'in/bad.bvh': TAKE.slice(0, 300), 'in/sub/c.bvh': TAKE });
    const { status, stderr, json } = run('in/**/*.bvh', '--out-dir', 'out', '--json');
    expect(status).toBe(1);
    expect(stderr).toMatch(/error: .*bad\.bvh: line \d+/);
    expect(json().files.map((file) => file.status)).toEqual(['done', 'failed', 'done']);
    expect(written()).toEqual([join('out', 'a.glb'), join('out', 'sub', 'c.glb')]);
  });

  it('reports the chosen takes in a dry run, with the given options', () => {
    const { run, written } = project({ 'walk.bvh': marchBvh({ tPose: true }), 'run.bvh': TAKE });
    const options = ['--up', 'Z', '--meters-per-unit', '0.5', '--keep-first-frame'];
    const { stderr, json } = run('.', '--clips', 'w*', '-o', 'out.glb', '--dry-run', '--json', ...options);
    expect(json().files).toMatchObject([
      { input: 'walk.bvh', clip: 'walk', frames: 32, fps: 30, up: '+z', metersPerUnit: 0.5 },
    ]);
    expect([stderr, written()]).toEqual(['', []]);
  });

  it.each([
    [['walk.bvh'], /say where to write/],
    [['wlak.bvh', '-o', 'out.glb'], /no such file. Did you mean "walk.bvh"/],
    [['walk.bvh', '-o', 'out.fbx'], /\.glb or \.gltf/],
    [['walk.bvh', '-o', 'walk.bvh'], /would replace the input/],
    [['walk.bvh', '-o', 'out.glb', '--clips', 'wakl'], /Did you mean "walk"/],
    [['walk.bvh', '-o', 'out.glb', '--clips', '!*'], /leaves out every take/],
    [['walk.bvh', '-o', 'out.glb', '--up', 'w'], /--up/],
    [['walk.bvh', '-o', 'out.glb', '--meters-per-unit', '0'], /--meters-per-unit/],
    [['walk.bvh', 'other.bvh', '-o', 'out.glb'], /other.bvh: it has "Collar" .* walk.bvh has "Neck"/],
  ])('refuses %j and writes nothing', (args, message) => {
    const { at, run, written } = project({ 'walk.bvh': TAKE, 'other.bvh': TAKE.replace('Neck', 'Collar') });
    const { status, stderr } = run(...args);
    expect([status, written()]).toEqual([2, []]);
    expect(stderr).toMatch(message);
    expect(fs.readFileSync(at('walk.bvh'), 'utf8')).toBe(TAKE);
  });

  it('does not write over an input through a link', () => {
    const { at, run } = project({ 'walk.bvh': TAKE });
    fs.linkSync(at('walk.bvh'), at('walk.glb'));
    expect(run('walk.bvh', '--out-dir', '.').status).toBe(2);
    expect(fs.readFileSync(at('walk.glb'), 'utf8')).toBe(TAKE);
  });
});
