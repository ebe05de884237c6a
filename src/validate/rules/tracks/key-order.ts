import { clipRule, type Problem } from '../../rule.js';
import { scanOf } from './scan.js';
import { placeOf, subjectOf, worstOf } from './worst.js';

export const keyOrder = clipRule({
  id: 'key-order',
  severity: 'error',
  summary: 'Key times that run backwards, repeat or are negative.',
  remedy: 'Give each key a time of its own, rising from 0, and export again.',
  reads: 'keys',
  check({ motion }) {
    const problems: Problem[] = [];
    for (const [times, tracks] of scanOf(motion).timelines) {
      const fault = firstFault(times);
      if (!fault) continue;
      const { key, how, seconds } = fault;
      for (const track of tracks) {
        const what = `${subjectOf(track)} key ${key} ${how}`;
        problems.push({ what, ...placeOf(motion, track, key), value: seconds, unit: 's' });
      }
    }
    return worstOf(problems);
  },
});

function firstFault(times: Float32Array): { key: number; how: string; seconds?: number } | undefined {
  let previous = -1;
  for (let key = 0; key < times.length; key++) {
    const time = times[key];
    if (!Number.isFinite(time)) continue;
    if (time < 0) return { key, how: 'lies before time 0', seconds: -time };
    if (time < previous) return { key, how: 'is earlier than the key before it', seconds: previous - time };
    if (time === previous) return { key, how: 'has the same time as the key before it' };
    previous = time;
  }
  return undefined;
}
