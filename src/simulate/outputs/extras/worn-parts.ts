import type { PartInstance } from '../../../runtime/parts/pawn.js';
import type { Runtime } from '../../../runtime/runtime.js';
import type { AttachmentMesh } from '../attachment.js';
import { AttachedMesh } from './attached-mesh.js';
import { hideBody } from './hidden-body.js';
import type { PoseExtra, PoseScene } from './scene.js';

/**
 * The spawned parts, with a mesh for each socket that a part is ever worn at. They hang from the body's bones or share
 * their keys, so a part always has the body's final pose of the same tick.
 */
export class WornParts implements PoseExtra {
  readonly #attached = new Map<string, AttachedMesh>();
  /** For each tick. */
  readonly #isBodyShown: Uint8Array;
  #instances: readonly PartInstance[] = [];
  #worn: readonly AttachedMesh[] = [];
  #hidesBody = false;

  constructor(
    private readonly meshes: ReadonlyMap<string, AttachmentMesh>,
    private readonly ticks: number,
    private readonly dt: number,
  ) {
    this.#isBodyShown = new Uint8Array(ticks + 1);
  }

  observe({ parts }: Runtime, tick: number): void {
    if (parts && parts.pawn.instances !== this.#instances) this.#wear(parts.pawn.instances);
    for (let i = 0; i < this.#worn.length; i++) this.#worn[i].show(tick);
    this.#isBodyShown[tick] = this.#hidesBody ? 0 : 1;
  }

  addTo(scene: PoseScene): void {
    if (this.#isBodyShown.includes(0)) hideBody(scene, this.#isBodyShown, this.dt);
    for (const mesh of this.#attached.values()) mesh.addTo(scene);
  }

  #wear(instances: readonly PartInstance[]): void {
    this.#instances = instances;
    this.#hidesBody = instances.some(({ asset }) => asset.hidesBody);
    this.#worn = instances.flatMap(({ name, bone }) => {
      const mesh = this.meshes.get(name);
      if (!mesh) return [];
      const key = `${bone}/${name}`;
      const attached =
        this.#attached.get(key) ?? new AttachedMesh({ ...mesh, keys: [], socket: bone }, this.ticks, this.dt);
      this.#attached.set(key, attached);
      return [attached];
    });
  }
}
