import { Object3D, Quaternion, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../../src/errors.js';
import {
  aboutY,
  arenaOf,
  curvesOf,
  expectJoints,
  forRandomPoses,
  joint,
  jointsOf,
  poseOf,
  yawOf,
} from '../../support/poses.js';

function blend(weighted) {
  const sum = joint(new Quaternion(0, 0, 0, 0), [0, 0, 0], [0, 0, 0]);
  for (const [{ t, q, s }, weight] of weighted) {
    const signed = sum.q.dot(q) < 0 ? -weight : weight;
    sum.q.fromArray([...sum.q].map((value, i) => value + signed * [...q][i]));
    sum.t.addScaledVector(t, weight);
    sum.s.addScaledVector(s, weight);
  }
  sum.q.normalize();
  return sum;
}
const mixed = (a, b, alpha) =>
  blend([
    [a, 1 - alpha],
    [b, alpha],
  ]);

/** The joints with their rotations taken to `space`, and back. */
function into(space, parents, joints) {
  const rotation = (i) => (i < 0 ? new Quaternion() : rotation(parents[i]).multiply(joints[i].q));
  return space === 'local' ? joints : joints.map((each, i) => ({ ...each, q: rotation(i) }));
}
function outOf(space, parents, joints) {
  const inverse = (i) => (i < 0 ? new Quaternion() : joints[i].q.clone().invert());
  return space === 'local' ? joints : joints.map((each, i) => ({ ...each, q: inverse(parents[i]).multiply(each.q) }));
}

function weightsOf(arena, values) {
  const weights = arena.createJointWeights(0);
  weights.joints.set(values);
  return weights;
}

describe('blends', () => {
  it('mixes two poses into either of them', () => {
    forRandomPoses(({ arena, a, b, alpha }) => {
      for (const target of [0, 1]) {
        const poses = [poseOf(arena, a), poseOf(arena, b)];
        arena.mix(poses[target], poses[0], poses[1], alpha);
        expectJoints(
          poses[target],
          a.map((each, i) => mixed(each, b[i], alpha)),
        );
      }
    });
  });

  it('adds each rotation in the hemisphere of the sum so far', () => {
    forRandomPoses(({ arena, a, b, c }) => {
      const out = poseOf(arena, a, { A: 1 });
      arena.scale(out, 0.2);
      arena.accumulate(out, poseOf(arena, b, { A: 2, B: 1 }), 0.5);
      arena.accumulate(out, poseOf(arena, c), 0.3);
      arena.normalize(out);
      expectJoints(
        out,
        a.map((each, i) =>
          blend([
            [each, 0.2],
            [b[i], 0.5],
            [c[i], 0.3],
          ]),
        ),
      );
      expect(curvesOf(arena, out)).toEqual({ A: 1.2, B: 0.5 });
    });
  });

  it('takes nothing from a pose of no weight', () => {
    const arena = arenaOf([-1]);
    const [a, b, out] = [
      poseOf(arena, [joint(aboutY(40))], { A: 1 }),
      poseOf(arena, [joint()], { B: 1 }),
      arena.borrow(),
    ];
    const at = (alpha) => {
      arena.mix(out, a, b, alpha);
      return curvesOf(arena, out);
    };
    expect([-1, 0, 0.25, 1, 2].map(at)).toEqual([{ A: 1 }, { A: 1 }, { A: 0.75, B: 0.25 }, { B: 1 }, { B: 1 }]);
    arena.scale(a, 0);
    arena.accumulate(a, b, 0);
    arena.normalize(a);
    expect([curvesOf(arena, a), [...jointsOf(a)[0].q]]).toEqual([{}, [0, 0, 0, 1]]);
  });

  it('hurries joints and their linked curves by a profile', () => {
    const arena = arenaOf([-1, 0, 1, 2]);
    const [a, profile] = [arena.createPose(), weightsOf(arena, [1, 2, 0.5, 0])];
    const b = poseOf(arena, Array(4).fill(joint(aboutY(0), [1, 0, 0])), { Free: 1, Linked: 1 });
    profile.linkedJoints[arena.curveSlot('Linked')] = 1;
    arena.mix(a, a, b, 0.5, profile);
    expectJoints(
      a,
      [0.5, 0.8, 0.2, 0].map((x) => joint(aboutY(0), [x, 0, 0])),
    );
    expect(curvesOf(arena, a)).toEqual({ Free: 0.5, Linked: 0.8 });
  });
});

describe.each(['local', 'mesh'])('in %s space', (space) => {
  it('a base plus its difference from a source is the source', () => {
    forRandomPoses(({ arena, a, b }) => {
      const [source, base] = [poseOf(arena, a, { A: 3, B: 1 }), poseOf(arena, b, { A: 1, C: 2 })];
      arena.subtract(source, source, base, space);
      arena.applyAdditive(base, source, 1, space);
      expectJoints(base, a);
      expect(curvesOf(arena, base)).toEqual({ A: 3, B: 1, C: 0 });
    });
  });

  it('applies part of a difference to a third pose', () => {
    forRandomPoses(({ arena, parents, a, b, c, alpha }) => {
      const [out, additive] = [poseOf(arena, c), arena.borrow()];
      arena.subtract(additive, poseOf(arena, a), poseOf(arena, b), space);
      arena.applyAdditive(out, additive, alpha, space);
      const [source, base, target] = [a, b, c].map((joints) => into(space, parents, joints));
      const expected = target.map(({ t, q, s }, i) => ({
        t: t.clone().addScaledVector(a[i].t.clone().sub(b[i].t), alpha),
        q: mixed(joint(), joint(source[i].q.clone().multiply(base[i].q.clone().invert())), alpha).q.multiply(q),
        s: new Vector3(1, 1, 1).lerp(a[i].s.clone().divide(b[i].s), alpha).multiply(s),
      }));
      expectJoints(out, outOf(space, parents, expected));
    });
  });

  it('the neutral additive changes nothing, however often it is applied', () => {
    forRandomPoses(({ arena, a, b }) => {
      const [out, neutral] = [poseOf(arena, a), poseOf(arena, b, { A: 1 })];
      arena.setNeutral(neutral);
      for (let i = 0; i < 30; i++) arena.applyAdditive(out, neutral, 0.7, space);
      expectJoints(out, a);
      expect(curvesOf(arena, out)).toEqual({});
    });
  });

  it('a base that is scaled to nothing gives a finite difference', () => {
    const arena = arenaOf([-1]);
    const base = poseOf(arena, [joint(aboutY(0), [0, 0, 0], [0, 2, 1])]);
    arena.subtract(base, arena.createPose(), base, space);
    expect([...jointsOf(base)[0].s]).toEqual([0, -0.5, 0]);
  });

  it('layers each joint by its mask', () => {
    forRandomPoses(({ arena, parents, a, b, c, mask, alpha }) => {
      const out = poseOf(arena, a);
      let expected = a;
      for (const layer of [b, c]) {
        arena.layerJoints(out, poseOf(arena, layer), alpha, weightsOf(arena, mask), space);
        const [under, over] = [expected, layer].map((joints) => into(space, parents, joints));
        expected = outOf(
          space,
          parents,
          under.map((each, i) => mixed(each, over[i], alpha * mask[i])),
        );
      }
      expectJoints(out, expected);
    });
  });

  it('a layered spine rides on the hips only in local space', () => {
    const arena = arenaOf([-1, 0]);
    const [out, model] = [poseOf(arena, [joint(aboutY(30)), joint()]), arena.borrow()];
    arena.layerJoints(out, poseOf(arena, [joint(), joint(aboutY(10))]), 1, weightsOf(arena, [0, 1]), space);
    arena.toModel(model, out);
    expect(yawOf(jointsOf(model)[1])).toBeCloseTo(space === 'local' ? 40 : 10, 3);
  });
});

describe('the curves of a layer', () => {
  function layered(option, alpha, linkedWeight?) {
    const arena = arenaOf([-1]);
    const out = poseOf(arena, [joint()], { Both: 2, Base: -3 });
    const layer = poseOf(arena, [joint()], { Both: 8, Layer: -6 });
    const mask = arena.createJointWeights(linkedWeight ?? 0);
    if (linkedWeight !== undefined) mask.linkedJoints.fill(0);
    arena.layerCurves(out, layer, alpha, mask, option, 1);
    return curvesOf(arena, out);
  }

  it.each([
    ['override', { Both: 8, Base: -3, Layer: -6 }, { Both: 3.5, Base: -3, Layer: -1.5 }],
    ['doNotOverride', { Both: 2, Base: -3, Layer: -6 }, { Both: 2, Base: -3, Layer: -1.5 }],
    ['normalizeByWeight', { Both: 4, Base: -2, Layer: -2 }, { Both: 3.2, Base: -2.4, Layer: -1.2 }],
    ['blendByWeight', { Both: 6, Base: -3, Layer: -3 }, { Both: 4, Base: -3, Layer: -1.5 }],
    ['useBase', { Both: 2, Base: -3 }, { Both: 2, Base: -3 }],
    ['max', { Both: 8, Base: -3, Layer: -6 }, { Both: 3.5, Base: -3, Layer: -1.5 }],
    ['min', { Both: 2, Base: -3, Layer: -6 }, { Both: 2, Base: -3, Layer: -1.5 }],
  ])('meet the base by %s', (option, free, linkedToHalf) => {
    expect(layered(option, 0.5)).toEqual(free);
    expect(layered(option, 0.5, 0.5)).toEqual(linkedToHalf);
    expect(layered(option, 0.5, 0)).toEqual({ Both: 2, Base: -3 });
    expect(layered(option, 0)).toEqual({ Both: 2, Base: -3 });
  });
});

describe('an arena', () => {
  it('takes a pose to model space as three.js does', () => {
    forRandomPoses(({ arena, parents, a }) => {
      const even = a.map((each) => ({ ...each, s: new Vector3().setScalar(each.s.x) }));
      const objects = even.map(() => new Object3D());
      even.forEach(({ t, q, s }, i) => {
        objects[i].position.copy(t);
        objects[i].quaternion.copy(q);
        objects[i].scale.copy(s);
        objects[parents[i]]?.add(objects[i]);
      });
      const model = poseOf(arena, [], { Kept: 1 });
      arena.toModel(model, poseOf(arena, even, { Kept: 2 }));
      const expected = objects.map((object) => ({
        t: object.getWorldPosition(new Vector3()),
        q: object.getWorldQuaternion(new Quaternion()),
        s: object.getWorldScale(new Vector3()),
      }));
      expectJoints(model, expected);
      expect(curvesOf(arena, model)).toEqual({ Kept: 1 });
    });
  });

  it('keeps old views alive as it grows, on a chain of 700 joints', () => {
    const arena = arenaOf(Array.from({ length: 700 }, (_, i) => i - 1));
    const [first, model] = [arena.createPose(), arena.createPose()];
    const late = Array.from({ length: 500 }, () => arena.createPose())[499];
    late.joints.set(poseOf(arena, Array(700).fill(joint(aboutY(0.1), [0, 1, 0]))).joints);
    arena.layerJoints(first, late, 1, weightsOf(arena, [0, ...Array(699).fill(1)]), 'mesh');
    arena.toModel(model, first);
    expect(jointsOf(model)[699].t.y).toBeCloseTo(699, 3);
    expect(yawOf(jointsOf(model)[699])).toBeCloseTo(70, 2);
  });

  it('holds curves alone when it has no joints, up to a stated number', () => {
    const arena = arenaOf([]);
    const out = poseOf(arena, [], { C0: 4 });
    const many = poseOf(arena, [], Object.fromEntries(Array.from({ length: 1000 }, (_, i) => [`C${i}`, i])));
    arena.mix(out, out, many, 0.5);
    arena.addCurves(out, many);
    expect(curvesOf(arena, out)).toMatchObject({ C0: 2, C1: 1.5, C999: 1498.5 });
    arena.copyCurves(many, out);
    arena.setRest(out);
    expect([curvesOf(arena, out), curvesOf(arena, many).C0]).toEqual([{}, 2]);
    expect(() => arena.curveSlot('More')).toThrow(InputError);
    expect(() => arena.curveSlot('More')).toThrow(/"More".*1000/);
  });

  it('lends poses as a stack', () => {
    const arena = arenaOf([-1]);
    const [outer, inner] = [arena.borrow(), arena.borrow()];
    expect(inner.address).not.toBe(outer.address);
    arena.giveBack();
    expect(arena.borrow()).toBe(inner);
    arena.giveBack();
    arena.giveBack();
    expect(() => arena.giveBack()).toThrow('No pose is borrowed');
  });

  it('refuses a child that comes before its parent', () => {
    expect(() => arenaOf([-1, 2, 0])).toThrow('joint 1');
  });
});
