import { InputError } from '../../errors.js';
import { type Hierarchy, readHierarchy } from './hierarchy.js';
import { type Motion, readMotion } from './motion.js';
import { decodeBvh, Scanner, shown } from './scanner.js';

/** A BVH file as it is written, in its own unit and axes. */
export interface Bvh extends Hierarchy, Motion {}

export function parseBvh(bytes: Uint8Array): Bvh {
  const scanner = new Scanner(decodeBvh(bytes));
  if (!scanner.accept(/HIERARCHY\b:?/iy)) throw notBvh(scanner);
  const hierarchy = readHierarchy(scanner);
  return { ...hierarchy, ...readMotion(scanner, hierarchy.columns) };
}

function notBvh(scanner: Scanner): InputError {
  const explain = (): string => {
    if (!scanner.hasWord()) return 'it is empty';
    if (scanner.accept(/version https:\/\/git-lfs/y)) return 'it is a Git LFS pointer. Run "git lfs pull"';
    if (scanner.accept(/glTF|\{/y)) return 'it looks like glTF, which the other commands read as it is';
    if (scanner.accept(/Kaydara FBX|; FBX/y)) return 'it is FBX. Convert it to glTF, with Blender for example';
    return `line ${scanner.line} has ${shown(scanner.word())} in place of HIERARCHY. Give a .bvh file`;
  };
  return new InputError(`not a BVH file: ${explain()}.`);
}
