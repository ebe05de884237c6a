import type { State } from '../../graph/index.js';
import type { LyraContext, StateLayer } from '../context.js';
import { type Linker, SwitchNode } from './linker.js';

export interface LinkedStateOptions {
  /** Entered while it still fades out, it goes on from where it is. Otherwise it starts over under an inertial blend. */
  readonly resumes: boolean;
  /** The base graph's own work, before the layer's. */
  onEnter(): void;
}

/** A state of the base machine, whose pose and logic are those of the linked set. */
export class LinkedState<Layers> implements State {
  readonly pose: SwitchNode;
  private readonly context: LyraContext;
  private readonly layers: Linker<StateLayer>;
  private readonly options: LinkedStateOptions;
  private needsSetup = false;

  constructor(
    context: LyraContext,
    linker: Linker<Layers>,
    pick: (layers: Layers) => StateLayer,
    options: LinkedStateOptions,
  ) {
    this.context = context;
    this.layers = linker.map(pick);
    this.options = options;
    this.pose = new SwitchNode(
      this.layers.all.map(({ pose }) => pose),
      linker.index,
    );
  }

  private get layer(): StateLayer {
    return this.layers.all[this.pose.index];
  }

  onEnter(): void {
    this.options.onEnter();
    this.enterLinked();
  }

  onSetup(): void {
    this.needsSetup = false;
    this.layer.onSetup?.();
  }

  onUpdate(dt: number, isCurrent: boolean): void {
    if (isCurrent && this.pose.index !== this.layers.index) {
      this.onLeave();
      this.enterLinked();
    }
    if (this.needsSetup) {
      this.pose.reset();
      this.onSetup();
      this.context.graph.inertia.request(this.context.settings.linkBlendTime);
    }
    this.layer.onUpdate?.(dt, isCurrent);
  }

  onLeave(): void {
    this.layer.onLeave?.();
  }

  private enterLinked(): void {
    this.needsSetup = !this.options.resumes || this.pose.index !== this.layers.index;
    this.pose.index = this.layers.index;
    this.layer.onEnter?.();
  }
}
