import type { Motion } from '../../../analysis/motion.js';
import type { BakeRecord } from '../../../clip/clip.js';
import { makerOf, PLACEHOLDER } from '../../../clip/ownership.js';
import { NotApplicableError, quote } from '../../../errors.js';
import { type Curve, curveValueAt } from '../../../math/curve.js';
import { round } from '../../../math/scalar.js';
import { sum } from '../../../math/series.js';
import { LYRA_CURVES, MEASURED_CURVES } from '../../../modifiers/curve-names.js';
import { LEAST_TURN_DEGREES, turnOf } from '../../../modifiers/turning.js';
import { type ClipSubject, clipRule, type Problem } from '../../rule.js';

const { v4: AMOUNT, refactored: SPEED } = MEASURED_CURVES.rotation;
const REMAINING = LYRA_CURVES.remainingYaw;
/** ALS V4 counts in these frames, whatever the clip's own rate. */
const ALS_FPS = 30;

export const rotationSum = clipRule({
  id: 'rotation-sum',
  severity: 'error',
  summary: "`RotationAmount`, `RotationYawSpeed` or `RemainingTurnYaw` does not add up to the clip's turn.",
  remedy: 'Bake it again with "locobake rotation-amount" or "locobake turn-yaw".',
  limit: { value: 1, unit: '°' },
  reads: 'poses',
  check: (subject, limit) => [AMOUNT, SPEED, REMAINING].flatMap((name) => checkCurve(subject, name, limit)),
});

function checkCurve({ motion, profile }: ClipSubject, name: string, limit: number): Problem[] {
  const { data } = motion.clip;
  const curve = data.curves.get(name);
  if (!curve?.times.length || motion.duration === 0) return [];
  const maker = makerOf(data, 'curves', name);
  const playRate = name === REMAINING ? 1 : (motion.declared.rateScale ?? 1);
  if (playRate === 0 || maker?.curves?.[name] === PLACEHOLDER) return [];

  const remedy = `Bake it again with "locobake ${commandFor(name)}${maker?.motion ? '' : ' --override'}".`;
  const report = (what: string, value: number): Problem[] => [
    { what, item: name, time: motion.duration, value, remedy },
  ];
  const left = curveValueAt(curve, motion.duration);
  if (name === REMAINING && Math.abs(left) > limit) return report(`${quote(name)} does not end at 0`, left);

  const perSecond = name === SPEED ? 1 : referenceFps(motion, profile === 'als' ? undefined : maker);
  const total =
    name === REMAINING
      ? curveValueAt(curve, 0)
      : (areaUnder(curve, motion, name === AMOUNT && playRate > 0) * perSecond) / playRate;
  const turn = turnToMatch(motion, maker, total);
  if (turn === undefined || Math.abs(total - turn) <= limit) return [];
  const isPerFrame = name === AMOUNT && Math.abs((total * motion.fps) / perSecond - turn) <= limit;
  const cause = isPerFrame
    ? `, since it counts in frames of 1/${round(motion.fps, 2)} s and ALS in 1/${ALS_FPS} s`
    : '';
  return report(
    `${quote(name)} turns the character by ${round(total, 1)}° and the clip turns ${round(turn, 1)}°${cause}`,
    Math.abs(total - turn),
  );
}

function commandFor(name: string): string {
  return name === REMAINING ? 'turn-yaw' : name === SPEED ? 'rotation-amount --naming refactored' : 'rotation-amount';
}

function referenceFps(motion: Motion, maker: BakeRecord | undefined): number {
  const given = maker?.options.referenceFps;
  return given === 'clip' ? motion.fps : typeof given === 'number' ? given : ALS_FPS;
}

/** Value times seconds. With a key on every frame each key is one step, and one end key is spare. */
function areaUnder(curve: Curve, { frames, fps, duration }: Motion, looksAhead: boolean): number {
  const { times, values } = curve;
  if (times.length === frames.times.length && times.every((time, i) => Math.abs(time - frames.times[i]) < 0.25 / fps)) {
    return sum(looksAhead ? values.slice(0, -1) : values.slice(1)) / fps;
  }
  const edges = [0, ...times.filter((time) => time > 0 && time < duration), duration];
  return sum(edges.slice(1).map((end, i) => curveValueAt(curve, (edges[i] + end) / 2) * (end - edges[i])));
}

/** Undefined where the turn was taken out after baking and not declared: the curve is then its only record. */
function turnToMatch(motion: Motion, maker: BakeRecord | undefined, total: number): number | undefined {
  const { declared, carrier } = motion;
  const bone = typeof maker?.options.bone === 'string' ? maker.options.bone : 'root';
  if (maker?.final && carrier.turn !== 'root') return bone === 'root' ? declared.turn : undefined;
  const measured = turnOf(motion, bone, { warn: () => {} }).yawDegrees.at(-1) ?? 0;
  if (bone !== 'root' || carrier.turn !== undefined || maker?.motion) return measured;
  if (declared.turn !== undefined || Math.abs(total) < LEAST_TURN_DEGREES) return declared.turn;
  throw new NotApplicableError('it plays in place, so its turn is unknown. Give it with "locobake declare --turn"');
}
