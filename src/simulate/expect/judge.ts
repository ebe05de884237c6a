import { located, unknownName } from '../../errors.js';
import type { Runtime } from '../../runtime/runtime.js';
import type { Character } from '../character/character.js';
import { frameColumns } from '../outputs/frames.js';
import type { Recording } from '../recording/recording.js';
import type { Judge } from '../run.js';
import { checkValue, type Watch, watchEvent, watchMetric, watchValue } from './watches.js';

/** Follows a recording's expectations through one run. It refuses those that name nothing before the first tick. */
export function createJudge(character: Character, recording: Recording, fps: number): Judge {
  let watches: readonly Watch[] = [];
  return {
    observe(runtime, timeSeconds, tick) {
      if (tick === 0) watches = watchesOf(runtime, character, recording, fps);
      for (let i = 0; i < watches.length; i++) watches[i].observe?.(runtime, timeSeconds, tick);
    },
    results: (metrics) => watches.map((watch) => watch.result(metrics)),
  };
}

function watchesOf(runtime: Runtime, character: Character, { expectations, path }: Recording, fps: number): Watch[] {
  const columns = frameColumns(runtime);
  const events = [
    ...character.definition.events,
    ...[...character.clips.values(), ...runtime.graph.clips].flatMap((clip) => clip.events.map(({ name }) => name)),
  ];
  return expectations.map((expectation) =>
    located([path, expectation.place].filter(Boolean).join(': '), (): Watch => {
      const { kind, name } = expectation;
      if (kind === 'metric') return watchMetric(expectation);
      if (kind === 'event') {
        if (!events.includes(name)) throw unknownName('event', name, events);
        return watchEvent(expectation, fps);
      }
      checkValue(expectation, columns);
      const column = columns[columns.findIndex((each) => each.name === name)];
      return watchValue(expectation, fps, () => column.read());
    }),
  );
}
