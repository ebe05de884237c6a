import { InputError, quote } from '../../errors.js';
import type { Affine } from '../../math/affine.js';
import * as affine from '../../math/affine.js';
import * as vec3 from '../../math/vec3.js';
import { readNames } from '../../rig/names.js';
import { type Rig, resolveBone, SIDED_PARTS, sidedRole } from '../../rig/rig.js';
import { swapSide } from '../../rig/sides.js';
import { ancestorsOf, NO_PARENT } from '../../rig/skeleton.js';

/** Each bone's partner on the other side. One on the midline is its own, and one without a partner is absent. */
export type Twins = ReadonlyMap<number, number>;

/** In leg lengths: how far a bone may lie from the mirror image of its twin, each measured from its parent. */
const SYMMETRY_TOLERANCE = 0.06;
/** Of bones that lie in one place, rounding must not choose the partner. */
const TIE = 1e-4;

/** Pairs `bones`, and the bones above them, as the user says, then by role, then by symmetry and name. */
export function findTwins(rig: Rig, bones: Iterable<number>, given: readonly (readonly string[])[] = []): Twins {
  const pairing = new Pairing(rig, bones);
  for (const names of given) pairing.pairGiven(names);
  pairing.pairRoles();
  pairing.pairDownFrom(NO_PARENT);
  pairing.pairNames();
  pairing.pairForks();
  return pairing.twins;
}

class Pairing {
  readonly twins = new Map<number, number>();
  readonly #rig: Rig;
  readonly #members = new Set<number>();
  /** The name that each bone's twin would have; none where a name states no side, or names mean nothing. */
  readonly #twinNames: readonly (string | undefined)[];

  constructor(rig: Rig, bones: Iterable<number>) {
    const { skeleton } = rig;
    this.#rig = rig;
    for (const bone of bones) this.#admit(bone);
    this.#twinNames = readNames(skeleton).map(({ side }, bone) => side && swapSide(skeleton.bones[bone].name));
  }

  pairGiven(names: readonly string[]): void {
    const [a, b] = names.map((name) => resolveBone(this.#rig, name));
    const taken = [a, b].findIndex((bone) => this.twins.has(bone));
    if (taken >= 0) throw new InputError(`${quote(names[taken])} is in two of the pairs. A bone has one partner.`);
    this.#pair(a, b);
  }

  pairRoles(): void {
    const { roles, skeleton } = this.#rig;
    for (const part of SIDED_PARTS) {
      const [left, right] = [roles[sidedRole(part, 'left')], roles[sidedRole(part, 'right')]];
      if (left === undefined || right === undefined) continue;
      this.#pair(left, right);
      // What leads to a pair is a pair, even if it lies on the midline, as the hip joints of motion capture do.
      const [aboveLeft, aboveRight] = [ancestorsOf(skeleton, left), ancestorsOf(skeleton, right)];
      if (aboveLeft.length === aboveRight.length)
        for (const [i, bone] of aboveLeft.entries()) this.#pair(bone, aboveRight[i]);
    }
    for (const [role, bone] of Object.entries(roles)) if (!/_[lr]$/.test(role)) this.#pair(bone, bone);
  }

  /** Pairs the children of each bone with those of its twin. */
  pairDownFrom(top: number): void {
    const queue = [top];
    for (const parent of queue) {
      const twin = parent === NO_PARENT ? parent : this.twins.get(parent);
      const children = this.#childrenOf(parent);
      if (twin !== undefined) this.#pairSiblings(children, this.#childrenOf(twin), twin === parent);
      queue.push(...children);
    }
  }

  pairNames(): void {
    const { bones, order } = this.#rig.skeleton;
    const free = (): number[] => order.filter((bone) => !this.twins.has(bone));
    const byName = new Map(
      free()
        .reverse()
        .map((bone) => [bones[bone].name, bone]),
    );
    for (const bone of free().filter((each) => this.#members.has(each))) {
      const name = this.#twinNames[bone];
      const twin = name === undefined ? undefined : byName.get(name);
      if (twin !== undefined && this.#pair(bone, twin)) this.pairDownFrom(bone);
    }
  }

  /** A bone that holds both of a pair is a part of the trunk, wherever it lies. */
  pairForks(): void {
    const { skeleton } = this.#rig;
    for (const [a, b] of [...this.twins]) {
      const aboveB = ancestorsOf(skeleton, b);
      for (const bone of ancestorsOf(skeleton, a)) if (aboveB.includes(bone)) this.#pair(bone, bone);
    }
  }

  #pairSiblings(ours: readonly number[], theirs: readonly number[], isTrunk: boolean): void {
    const { bones } = this.#rig.skeleton;
    const isFree = (bone: number): boolean => !this.twins.has(bone);
    const candidates = ours.filter(isFree).flatMap((a) => {
      const others = theirs.filter(isFree);
      const isOnlyChild = !isTrunk && ours.length === 1 && theirs.length === 1;
      return others.flatMap((b) => {
        const distance = this.#asymmetry(a, b);
        const isNamed = this.#twinNames[a] === bones[b].name;
        const fits = distance < SYMMETRY_TOLERANCE || (isOnlyChild && bones[a].isJoint && bones[b].isJoint);
        const cost = Math.round(distance / TIE) - (a === b ? 0.5 : 0);
        return isNamed || fits ? [{ a, b, cost: isNamed ? -1 : cost }] : [];
      });
    });
    for (const { a, b } of candidates.sort((x, y) => x.cost - y.cost)) this.#pair(a, b);
  }

  #asymmetry(a: number, b: number): number {
    const { standing, skeleton, legLengthMeters } = this.#rig;
    const offsetOf = (bone: number): vec3.Vec3 => {
      const parent: Affine = standing[skeleton.bones[bone].parent] ?? affine.IDENTITY;
      return vec3.subtract(affine.originOf(standing[bone]), affine.originOf(parent));
    };
    const [x, y, z] = offsetOf(a);
    return vec3.distance([-x, y, z], offsetOf(b)) / legLengthMeters;
  }

  #childrenOf(parent: number): number[] {
    const { children, bones, order } = this.#rig.skeleton;
    const all = children[parent] ?? order.filter((bone) => bones[bone].parent === NO_PARENT);
    // A bare marker may be the twin of a keyed one. A mesh only rides on its bone, unless it is keyed itself.
    return all.filter((bone) => this.#members.has(bone) || !bones[bone].hasMesh || this.#twinNames[bone]);
  }

  #admit(bone: number): void {
    for (let i = bone; i !== NO_PARENT && !this.#members.has(i); i = this.#rig.skeleton.bones[i].parent) {
      this.#members.add(i);
    }
  }

  #pair(a: number, b: number): boolean {
    if (this.twins.has(a) || this.twins.has(b)) return false;
    this.twins.set(a, b).set(b, a);
    return true;
  }
}
