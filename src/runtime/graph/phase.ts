import { MarkerPosition } from './markers.js';
import type { Playhead } from './playhead.js';

/**
 * Where a leading clip stands, for other clips to match. Times go in through fields, since V8 boxes a fractional
 * argument or result on the heap unless it inlines the call.
 */
export class Phase {
  /** The leader's time. Set it before `measure`. */
  seconds = 0;
  /** The leader's last step. A clip with several strides goes to the one that this brings it nearest to. */
  deltaSeconds = 0;
  private readonly position = new MarkerPosition();
  private names = 0;
  private duration = 0;
  private markerCount = 0;
  private isKnown = false;

  /** `names` masks the markers that count. With none, phase is normalized time. */
  measure({ duration, markers, loop }: Playhead, names: number): void {
    this.names = names;
    this.duration = duration;
    this.isKnown = duration > 0;
    if (!this.isKnown || names === 0) return;
    markers.select(names, loop);
    this.position.seconds = this.seconds;
    this.isKnown = markers.measure(this.position);
    this.markerCount = markers.count;
  }

  /** Sets `follower` off toward the first marker of a `leader` that has yet to reach it. Call it after `measure`. */
  matchLeadIn(leader: Playhead, follower: Playhead): boolean {
    const { position } = this;
    position.seconds = this.seconds;
    if (this.names === 0 || !leader.markers.measureLeadIn(position)) return false;
    follower.markers.select(this.names, follower.loop);
    if (!follower.markers.locate(position)) return false;
    follower.seek(position.seconds);
    return true;
  }

  /** Moves `follower` to this phase. False, leaving it in place, when the clips have no such pair of markers. */
  match(follower: Playhead): boolean {
    if (!this.isKnown) return false;
    const { position, names } = this;
    const { markers } = follower;
    const ratio = follower.duration / this.duration;
    if (names === 0) position.seconds = this.seconds * ratio;
    else {
      markers.select(names, follower.loop);
      position.seconds = follower.seconds + (this.deltaSeconds * ratio * this.markerCount) / markers.count;
      if (!markers.locate(position)) return false;
    }
    follower.seek(position.seconds);
    return true;
  }
}
