/** `locobake/read`: the part of the library that a game needs, with nothing of Node in it. */
export type { ClipEvent, Marker } from '../clip/clip.js';
export { InputError } from '../errors.js';
export { type Curve, curveValueAt } from '../math/curve.js';
export { readClipData, type StoredClip } from './read-clip-data.js';
