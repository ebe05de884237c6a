import { InputError, quote, unknownName } from '../../../errors.js';
import type { MachineTable, Transition, TransitionRow } from './transition.js';

export interface Row extends TransitionRow {
  readonly transition: Transition;
  /** The alias that `from` was named by, if any. */
  readonly alias: string | undefined;
  timesTaken: number;
}

/** A row for each source of each transition, in table order. */
export function spellOutRows(table: MachineTable): Row[] {
  const aliases = new Map(Object.entries(table.aliases ?? {}));
  const places = [...Object.keys(table.states), ...Object.keys(table.conduits ?? {})];
  const names = [...places, ...aliases.keys()];
  const repeated = names.find((name, i) => names.indexOf(name) !== i);
  if (repeated !== undefined) {
    throw new InputError(`${quote(repeated)} names two things. Give each state, conduit and alias its own name.`);
  }
  if (!places.includes(table.entry)) throw unknownName('entry', table.entry, places);

  const placesOf = (name: string): readonly string[] => {
    const members = aliases.get(name);
    const unknown = (members ?? [name]).find((member) => !places.includes(member));
    if (unknown !== undefined) throw unknownName('state', unknown, members ? places : names);
    return members ?? [name];
  };

  const rows: Row[] = [];
  for (const transition of table.transitions) {
    const [to, ...others] = placesOf(transition.to);
    if (to === undefined || others.length > 0) {
      throw new InputError(`alias ${quote(transition.to)} is the target of a transition, so it must hold one state.`);
    }
    for (const source of [transition.from].flat()) {
      for (const from of placesOf(source)) {
        if (from === to && transition.from !== from) continue;
        const parallels = rows.filter((row) => row.from === from && row.to === to).length;
        const id = `${table.name}/${from}>${to}${parallels > 0 ? `#${parallels + 1}` : ''}`;
        const alias = source === from ? undefined : source;
        rows.push({ id, from, to, why: transition.why, timesTaken: 0, transition, alias });
      }
    }
  }
  return rows;
}

/** Every way from `start` to a state, in the order in which they are tried. None passes a conduit twice. */
export function pathsFrom(start: string, rows: readonly Row[], table: MachineTable): Row[][] {
  const onward = (place: string, passed: readonly string[]): Row[][] =>
    rows
      .filter((row) => row.from === place)
      .sort((a, b) => (a.transition.priority ?? 1) - (b.transition.priority ?? 1))
      .flatMap((row) => {
        if (row.to === row.from && Object.hasOwn(table.states, row.to)) return [[row]];
        if (passed.includes(row.to)) return [];
        if (Object.hasOwn(table.states, row.to)) return [[row]];
        return onward(row.to, [...passed, row.to]).map((rest) => [row, ...rest]);
      });
  return onward(start, [start]);
}
