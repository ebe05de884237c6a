/** A name without its letter case and punctuation. */
export function spellingOf(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

/** The choice that `written` spells, if there is one. */
export function choiceSpelt(written: string, choices: readonly string[]): string | undefined {
  return choices.find((each) => spellingOf(each) === spellingOf(written));
}
