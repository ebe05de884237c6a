import { spellingOf } from '../../text.js';

/** The choice that `written` spells, if there is one. */
export function choiceSpelt(written: string, choices: readonly string[]): string | undefined {
  return choices.find((each) => spellingOf(each) === spellingOf(written));
}
