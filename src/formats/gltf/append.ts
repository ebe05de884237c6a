import { maximum, minimum } from '../../math/series.js';
import { FLOAT } from './accessors.js';
import { alignTo4 } from './container.js';
import { contentOf, type Draft, isEditable, setContent } from './draft.js';
import type { Property } from './json.js';
import { VACANT } from './reclaim.js';
import { sidecarName } from './uri.js';

/** Numbers that need an accessor. Key times are marked, since theirs must state its range. */
export interface NewData {
  readonly floats: Float32Array;
  readonly type: string;
  readonly width: number;
  readonly isTime?: boolean;
}

function vacancies(items: readonly Property[]): number[] {
  return items.flatMap((item, i) => (item.name === VACANT ? [i] : [])).reverse();
}

/** Stores the data at the end of a buffer, in vacant slots first, and returns the accessor of each. */
export function appendAccessors(draft: Draft, data: readonly NewData[]): number[] {
  const accessorSlots = vacancies(draft.accessors);
  const viewSlots = vacancies(draft.bufferViews);
  const indices: number[] = [];
  if (data.length > 0) {
    const buffer = editableBuffer(draft);
    const content = contentOf(draft, buffer);
    let end = alignTo4(content.length);
    const parts = [content, new Uint8Array(end - content.length)];
    let bufferView = -1;
    let viewStart = end;
    for (const { floats, type, width, isTime } of data) {
      // The last vacant view, or a new one, takes all that is left.
      if (viewSlots.length > 0 || bufferView < 0)
        [bufferView, viewStart] = [viewSlots.pop() ?? draft.bufferViews.length, end];
      const index = accessorSlots.pop() ?? draft.accessors.length;
      const range = isTime ? { min: [minimum(floats)], max: [maximum(floats)] } : {};
      const byteOffset = end - viewStart || undefined;
      draft.accessors[index] = {
        bufferView,
        byteOffset,
        componentType: FLOAT,
        type,
        count: floats.length / width,
        ...range,
      };
      parts.push(new Uint8Array(floats.buffer, floats.byteOffset, floats.byteLength));
      end += floats.byteLength;
      draft.bufferViews[bufferView] = { buffer, byteOffset: viewStart, byteLength: end - viewStart };
      indices.push(index);
    }
    setContent(draft, buffer, parts);
  }
  for (const list of [draft.accessors, draft.bufferViews]) while (list.at(-1)?.name === VACANT) list.pop();
  return indices;
}

function editableBuffer(draft: Draft): number {
  const existing = draft.buffers.findIndex((_, buffer) => isEditable(draft, buffer));
  if (existing >= 0) return existing;
  // Saving names it after the output.
  draft.buffers.push({ uri: sidecarName('keys'), byteLength: 0 });
  return draft.bytes.push(new Uint8Array()) - 1;
}
