import { InputError, quote } from '../../errors.js';
import type { CompiledClip } from '../pose/compiled-clip.js';
import type { AdditiveSpace } from '../pose/pose.js';
import { ClockNode } from './clock.js';
import type { PoseNode } from './node.js';

type Kind = AdditiveSpace | undefined;

function nameOf(kind: Kind): string {
  return kind ? `a ${kind}-space additive` : 'a full pose';
}

function remedyFor(wanted: Kind): string {
  return wanted
    ? `Convert it with "locobake additive --space ${wanted}", or use a clip that is one.`
    : 'Use the clip that it was made from.';
}

/** The first clip beneath `node` that gives it its kind. */
function clipUnder(node: PoseNode): CompiledClip | undefined {
  if (node instanceof ClockNode) return node.head.clip;
  return node.children
    .filter((child) => child.additive === node.additive)
    .map(clipUnder)
    .find(Boolean);
}

export function describeNode(node: PoseNode): string {
  const clip = clipUnder(node);
  return clip ? `clip ${quote(clip.name)}` : 'a node';
}

/** `place` says in words where the node is plugged in. */
export function requirePose(node: PoseNode, place: string): void {
  if (!node.additive) return;
  throw new InputError(
    `${describeNode(node)} is ${nameOf(node.additive)}, but ${place} takes a full pose. ${remedyFor(undefined)}`,
  );
}

export function requireAdditive(node: PoseNode, space?: AdditiveSpace): AdditiveSpace {
  if (node.additive && (!space || space === node.additive)) return node.additive;
  throw new InputError(
    `${describeNode(node)} is ${nameOf(node.additive)}, but it is applied as ${space ? nameOf(space) : 'an additive'}. ` +
      remedyFor(space ?? 'local'),
  );
}

function commonKind<T extends { readonly additive?: Kind }>(items: readonly T[], describe: (item: T) => string): Kind {
  // A full pose among additives is the usual slip, so an additive sets the kind.
  const model = items.find((item) => item.additive);
  const odd = items.find((item) => item.additive !== model?.additive);
  if (!model || !odd) return model?.additive;
  throw new InputError(
    `${describe(odd)} is ${nameOf(odd.additive)}, but it is blended with ${describe(model)}, which is ` +
      `${nameOf(model.additive)}. ${remedyFor(model.additive)}`,
  );
}

/** What a blend of these nodes gives. Full poses and the two spaces of additives do not mix. */
export function kindOfNodes(nodes: readonly PoseNode[]): Kind {
  return commonKind(nodes, describeNode);
}

export function kindOfClips(clips: readonly CompiledClip[]): Kind {
  return commonKind(clips, (clip) => `clip ${quote(clip.name)}`);
}
