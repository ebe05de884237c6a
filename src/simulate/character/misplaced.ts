import { InputError, quote } from '../../errors.js';
import { isRecord } from '../../formats/gltf/json.js';
import { jsonPath } from '../../formats/schema.js';
import type { RuntimeDefinition } from '../../runtime/runtime.js';

const SET_FIELDS = ['sets', 'items', 'parts'];

/** Refuses names that are spelt right and belong elsewhere, for which the nearest name would be bad advice. */
export function assertNothingMisplaced(json: unknown, definition: RuntimeDefinition): void {
  const { name: graph, settings, setSettings, propHolders } = definition;
  const fields = fieldsOf(json);
  const foreign = SET_FIELDS.find((field) => !setSettings && field in fields);
  if (foreign) {
    throw new InputError(`${foreign}: the graph ${quote(graph)} has none. Remove them, or use overlays and "props".`);
  }
  if (!propHolders && 'props' in fields)
    throw new InputError(`props: the graph ${quote(graph)} has none. Give each of its "items" a "mesh" instead.`);
  for (const [name, set] of Object.entries(fieldsOf(fields.sets))) {
    for (const key of Object.keys(fieldsOf(fieldsOf(set).settings))) {
      if (!Object.hasOwn(settings, key) || setSettings?.[key]) continue;
      const place = jsonPath('sets')([name, 'settings', key]);
      throw new InputError(`${place}: it holds for the whole character. Move it to the file's own "settings".`);
    }
  }
}

function fieldsOf(json: unknown): Record<string, unknown> {
  return isRecord(json) ? json : {};
}
