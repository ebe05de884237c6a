import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../../src/errors.js';
import { rateOf } from '../../../src/formats/bvh/motion.js';
import { parseBvh } from '../../../src/formats/bvh/parse.js';
import { importTexts, marchBvh } from '../../support/bvh.js';

const SAMPLE = `HIERARCHY
ROOT Base
{
  OFFSET 0 1.5 0
  CHANNELS 3 Yposition Zrotation Xrotation
  JOINT Arm
  {
    OFFSET 2.25 0 0
    CHANNELS 1 Yrotation
    End Site
    {
      OFFSET 0 0 -1.5
    }
  }
}
MOTION
Frames: 2
Frame Time: 0.04
1.5 10 20 -30
2.125 11 21 0.5
`;
const parse = (text) => parseBvh(Buffer.from(text));

describe('reading', () => {
  it('gives joints, channels and rows', () => {
    const { joints, values, frames, fps, notices } = parse(SAMPLE);
    expect(joints.map(({ name, parent, offset }) => [name, parent, offset])).toEqual([
      ['Base', -1, [0, 1.5, 0]],
      ['Arm', 0, [2.25, 0, 0]],
      ['Arm_end', 1, [0, 0, -1.5]],
    ]);
    expect(joints[0].rotations).toEqual([
      { axis: 2, column: 1 },
      { axis: 0, column: 2 },
    ]);
    expect([...values]).toEqual([1.5, 10, 20, -30, 2.125, 11, 21, 0.5]);
    expect({ frames, fps, notices }).toEqual({ frames: 2, fps: 25, notices: [] });
  });

  it.each(
    Object.entries({
      CRLF: SAMPLE.replaceAll('\n', '\r\n'),
      CR: SAMPLE.replaceAll('\n', '\r'),
      'blank lines': SAMPLE.replaceAll('\n', ' \n\n'),
      'no last newline': SAMPLE.trimEnd(),
      'a DOS end mark': `${SAMPLE}\x1a`,
      BOM: `\uFEFF${SAMPLE}`,
      'UTF-16LE': Buffer.from(`\uFEFF${SAMPLE}`, 'utf16le'),
      'UTF-16BE': Buffer.from(`\uFEFF${SAMPLE}`, 'utf16le').swap16(),
      'UTF-16 without a BOM': Buffer.from(SAMPLE, 'utf16le'),
      tabs: SAMPLE.replaceAll(' ', '\t'),
      'any case': SAMPLE.toLowerCase().replace('base', 'Base').replace('arm', 'Arm'),
      'braces on the same line': SAMPLE.replace(/\s*\{\s*/g, '{ ').replace(/\s*\}/g, '}'),
      'decimal commas': SAMPLE.replaceAll('.', ','),
      exponents: SAMPLE.replace('2.125', '+2125E-3').replace('0.04', '4e-002'),
      comments: `# Take 1\n${SAMPLE.replace('MOTION', '// rows\nMOTION')}`,
      'wrapped frames': SAMPLE.replace(' 20', '\n20').replace(' 21', '\n21'),
      'no frame count': SAMPLE.replace('Frames: 2\n', ''),
    }),
  )('reads the same take with %s', (_, text) => {
    expect(parse(text)).toEqual(parse(SAMPLE));
  });

  it('keeps spaces, colons and accents in names', () => {
    const text = SAMPLE.replace('Arm', 'take 1:Bip01 Épaule');
    expect(parse(text).joints[1].name).toBe('take 1:Bip01 Épaule');
    expect(parse(Buffer.from(text, 'latin1')).joints[1].name).toBe('take 1:Bip01 Épaule');
  });

  it.each([0, 1, 3, 999_999_999])('trusts the rows over a count of %d', (count) => {
    const { frames, notices } = parse(SAMPLE.replace('Frames: 2', `Frames: ${count}`));
    expect(frames).toBe(2);
    expect(notices).toEqual([expect.stringContaining(`declares ${count} frames, but there are 2`)]);
  });

  it('drops a last frame that was cut off', () => {
    const { frames, notices } = parse(`${SAMPLE}3 12`);
    expect(frames).toBe(2);
    expect(notices).toEqual([expect.stringContaining('incomplete last frame, on line 21')]);
  });

  it.each([
    [0.0333333, 30],
    [0.033333, 30],
    [0.03333, 30],
    [0.033333335, 30],
    [0.033, 30],
    [0.00833, 120],
    [0.0083333, 120],
    [0.016667, 60],
    [0.0166, 60],
    [0.041667, 24],
    [0.01, 100],
    [0.013889, 72],
    [0.0333667, 30000 / 1001],
    [0.03, 1 / 0.03],
  ])('takes a Frame Time of %d as %d fps', (seconds, fps) => {
    expect(rateOf(seconds)).toBe(fps);
  });
});

describe('errors', () => {
  it.each([
    ['', /not a BVH file: it is empty/],
    ['version https://git-lfs.github.com/spec/v1', /git lfs pull/],
    ['time,x,y', /line 1 has "time,x,y" in place of HIERARCHY/],
    [SAMPLE.replace('Yrotation', 'Yrotaton'), /line 9: .*Did you mean "Yrotation"/],
    [SAMPLE.replace('CHANNELS 3', 'CHANNELS 2'), /line 5: "Base" does not list the 2 channels/],
    [SAMPLE.replace('CHANNELS 3', 'CHANNELS 1000000000'), /line 5: "Base" does not list/],
    [SAMPLE.replace('OFFSET 2.25 0 0', ''), /line 14: "Arm" has no OFFSET/],
    [SAMPLE.replace('}\nMOTION', 'MOTION'), /line 15: .*"}" of "Base" but found "MOTION"/],
    [SAMPLE.slice(0, SAMPLE.indexOf('MOTION')), /expected MOTION but found the end of the file/],
    [SAMPLE.replace('0.04', '0'), /line 18: a Frame Time of 0/],
    [SAMPLE.replace('0.04', '30'), /line 18: .*in seconds/],
    [SAMPLE.replace(' 20', ''), /line 19: this frame has 3 values, but the joints have 4/],
    [SAMPLE.replace(' 21', ' 21 22'), /line 20: this frame has 5 values/],
    [SAMPLE.replace('21', 'NaN').replaceAll('\n', '\r\n'), /line 20: expected a number but found "NaN"/],
    [SAMPLE.replace('21', '1e99'), /line 20: "1e99" is too large/],
    [SAMPLE.replace('21', '1,021'), /line 20: the comma in "1,021"/],
    [SAMPLE.slice(0, SAMPLE.indexOf('1.5 10')), /line 18: no frames follow/],
    [`${SAMPLE.replace('0.04', '5')}${'0 0 0 0\n'.repeat(3000)}`, /over the limit of 2881 frames/],
    [`HIERARCHY\nROOT a {${'\nJOINT a {'.repeat(100_000)}`, /over the limit of 2000 joints/],
  ])('gives the line and the cause (%#)', (text, message) => {
    expect(() => parse(text)).toThrow(InputError);
    expect(() => parse(text)).toThrow(message);
  });

  it('ends in finite keys or an input error whatever word is damaged', () => {
    const words = marchBvh({ frames: 5, ownAxes: true }).split(/(?<=\s)/);
    const damage = fc.tuple(fc.nat(words.length - 1), fc.constantFrom('', '0 ', '} ', '{ ', '\n', '1e11 ', 'JOINT '));
    const property = fc.property(fc.array(damage, { minLength: 1, maxLength: 3 }), (damages) => {
      const replaced = new Map(damages);
      try {
        const { skeleton, clips } = importTexts([words.map((word, i) => replaced.get(i) ?? word).join('')]).asset;
        const rests = skeleton.bones.flatMap(({ rest }) => [...rest.translation, ...rest.rotation]);
        return [rests, ...clips[0].tracks.map(({ values }) => values)].every((list) => list.every(Number.isFinite));
      } catch (error) {
        return error instanceof InputError;
      }
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
