import { located, unknownName } from '../../errors.js';
import { createControls } from '../../runtime/input/controls.js';
import type { Character } from '../character/character.js';
import { createRuntime } from '../driver.js';
import { MontagePlayer } from '../montage-player.js';
import { frameColumns } from '../outputs/frames.js';
import { PartsPlayer } from '../parts/player.js';
import type { Recording } from '../recording/recording.js';
import type { Judge } from '../run.js';
import { checkValue, type Watch, watchEvent, watchMetric, watchValue } from './watches.js';

/** Follows a recording's expectations through one run. It refuses those that name nothing before anything is written. */
export function createJudge(character: Character, recording: Recording, fps: number): Judge {
  const { expectations, path } = recording;
  const { parts } = new PartsPlayer(character.parts?.catalog, recording);
  // Making a runtime also checks the character's transitions.
  const trial = createRuntime(character, recording, createControls(), parts);
  new MontagePlayer(trial.graph.montages, character, recording);
  let columns = frameColumns(trial);
  const events = [
    ...character.definition.events,
    ...[...character.clips.values(), ...trial.graph.clips].flatMap((clip) => clip.events.map(({ name }) => name)),
  ];
  const watches = expectations.map((expectation) =>
    located([path, expectation.place].filter(Boolean).join(': '), (): Watch => {
      const { kind, name } = expectation;
      if (kind === 'metric') return watchMetric(expectation);
      if (kind === 'event') {
        if (!events.includes(name)) throw unknownName('event', name, events);
        return watchEvent(expectation, fps);
      }
      checkValue(expectation, columns);
      const index = columns.findIndex((column) => column.name === name);
      return watchValue(expectation, fps, () => columns[index].read());
    }),
  );
  return {
    observe(runtime, timeSeconds, tick) {
      if (tick === 0) columns = frameColumns(runtime);
      for (let i = 0; i < watches.length; i++) watches[i].observe?.(runtime, timeSeconds, tick);
    },
    results: (metrics) => watches.map((watch) => watch.result(metrics)),
  };
}
