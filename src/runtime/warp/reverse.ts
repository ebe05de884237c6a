import { type Contact, inStrikeOrder } from '../../analysis/contacts/contact.js';
import type { Marker } from '../../clip/clip.js';
import { type Curve, curveValueAt, linearCurve, stepCurve } from '../../math/curve.js';
import { modulo, wrapDegrees } from '../../math/scalar.js';
import { bySide } from '../../rig/rig.js';
import type { CompiledClip } from '../pose/compiled-clip.js';
import { straightTrajectory } from './restride.js';

/** As a share of the cycle: a marker that is this far ahead of a strike still belongs to it. */
const EARLY = 0.1;

/** A cycle that plays from its end to its beginning, and so travels the other way. */
export function reversedCycle(clip: CompiledClip): CompiledClip {
  const { duration, times } = clip;
  if (duration === 0) return clip;
  const size = clip.frames.length / times.length;
  const frames = new Float32Array(clip.frames.length);
  for (let at = 0; at < frames.length; at += size) {
    frames.set(clip.frames.subarray(at, at + size), frames.length - size - at);
  }
  const directionDegrees = wrapDegrees(clip.directionDegrees + 180);
  const reversedContact = ({ strike, lift }: Contact): Contact => {
    const start = modulo(duration - lift, duration);
    return { strike: start, lift: start + lift - strike };
  };
  return {
    ...clip,
    times: times.map((time) => Math.max(0, duration - time)).reverse(),
    frames,
    curves: new Map([...clip.curves].map(([name, curve]) => [name, reversedCurve(curve, duration)])),
    markers: atNewStrikes(clip, clip.markers),
    events: atNewStrikes(clip, clip.events),
    contacts: bySide((side) => clip.contacts[side].map(reversedContact).sort((a, b) => a.strike - b.strike)),
    trajectory: straightTrajectory(duration, clip.speed, directionDegrees),
    directionDegrees,
  };
}

function reversedCurve(curve: Curve, duration: number): Curve {
  const inner = [...curve.times].filter((time) => time > 0 && time < duration);
  const old = [duration, ...inner.reverse(), 0];
  const times = old.map((time) => duration - time);
  if (curve.interpolation !== 'STEP') {
    return linearCurve(
      times,
      old.map((time) => curveValueAt(curve, time)),
    );
  }
  const held = old.slice(1).map((time, i) => curveValueAt(curve, (time + old[i]) / 2));
  return stepCurve(times.slice(0, -1), held);
}

/** A lift becomes a strike. What marked a footfall has to mark the new one, or the cycle is out of step in a blend. */
function atNewStrikes<Item extends Marker>({ contacts, duration }: CompiledClip, items: readonly Item[]): Item[] {
  const steps = inStrikeOrder(contacts);
  const moved = items.map((item) => {
    const since = ({ strike }: Contact): number => modulo(item.time - strike + EARLY * duration, duration);
    const [step] = steps.toSorted((a, b) => since(a) - since(b));
    return { ...item, time: modulo(step ? item.time - step.strike - step.lift : -item.time, duration) };
  });
  return moved.sort((a, b) => a.time - b.time);
}
