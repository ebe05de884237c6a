import type { Role } from '../../rig/rig.js';
import type { VirtualJoint } from './skeleton.js';

type Row = readonly [name: VirtualJoint, parent: Role | VirtualJoint, target: Role | VirtualJoint];

/** In every clip, each is a child of `parent` that lies where `target` does. A row names only those above it. */
export const VIRTUAL_JOINTS: readonly Row[] = [
  ['ik_foot_root', 'root', 'root'],
  ...(['l', 'r'] as const).flatMap((side): Row[] => [
    [`ik_foot_${side}`, 'ik_foot_root', `foot_${side}`],
    [`VB foot_target_${side}`, 'ik_foot_root', `ik_foot_${side}`],
    [`VB ik_foot_${side}_Offset`, `ik_foot_${side}`, `ik_foot_${side}`],
    [`VB ik_knee_target_${side}`, `ik_foot_${side}`, `calf_${side}`],
  ]),
  ['ik_hand_gun', 'root', 'hand_r'],
  ['VB RHS_ik_hand_gun', 'hand_r', 'ik_hand_gun'],
  ['VB LHS_ik_hand_gun', 'hand_l', 'ik_hand_gun'],
  ['VB RHS_ik_hand_l', 'VB RHS_ik_hand_gun', 'hand_l'],
  ['VB LHS_ik_hand_r', 'VB LHS_ik_hand_gun', 'hand_r'],
];

/** Those that can follow a file's own bone of the same name. */
export const AUTHORABLE_JOINTS: readonly VirtualJoint[] = ['ik_foot_l', 'ik_foot_r', 'ik_hand_gun'];

/** Whether a file's bone is one of the IK goals that Unreal's skeletons carry, which no skin follows. */
export function isVirtualName(name: string): boolean {
  return /^(ik_(foot|hand)_(root|gun|l|r)$|VB )/.test(name);
}
