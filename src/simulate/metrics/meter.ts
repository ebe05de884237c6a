import type { RuntimeSkeleton } from '../../runtime/pose/skeleton.js';
import type { Runtime } from '../../runtime/runtime.js';
import type { Observer } from '../driver.js';
import { FeetGauge } from './feet.js';
import { FlickerGauge } from './flicker.js';
import type { Gauge } from './gauge.js';
import { LegsGauge } from './legs.js';
import { METRIC_NAMES, type MetricName, type Metrics } from './metric.js';
import { RecentMoments } from './moment.js';
import { hindsightTicks, PopGauge } from './pops.js';
import { Tally } from './tally.js';

function byMetric<T>(make: (name: MetricName) => T): Record<MetricName, T> {
  return Object.fromEntries(METRIC_NAMES.map((name) => [name, make(name)])) as Record<MetricName, T>;
}

/** Measures the quality of one run, in memory that does not grow with it. */
export class QualityMeter implements Observer {
  readonly #tallies = byMetric((name) => new Tally(name));
  readonly #skeleton: RuntimeSkeleton;
  readonly #dt: number;
  readonly #moments: RecentMoments;
  #gauges: readonly Gauge[] = [];

  constructor(skeleton: RuntimeSkeleton, dt: number) {
    this.#skeleton = skeleton;
    this.#dt = dt;
    this.#moments = new RecentMoments(hindsightTicks(dt));
  }

  observe(runtime: Runtime, timeSeconds: number, tick: number): void {
    if (tick === 0) this.#start(runtime);
    const now = this.#moments.record(timeSeconds, runtime.graph.playing);
    for (let i = 0; i < this.#gauges.length; i++) this.#gauges[i].measure(runtime, now);
  }

  /** For when the run has ended. */
  results(): Metrics {
    for (const gauge of this.#gauges) gauge.finish?.();
    return byMetric((name) => this.#tallies[name].result());
  }

  #start(runtime: Runtime): void {
    this.#gauges = [
      new FeetGauge(this.#tallies, this.#skeleton, runtime, this.#dt),
      new LegsGauge(this.#tallies, this.#skeleton),
      new PopGauge(this.#tallies, this.#skeleton, this.#moments, this.#dt),
      new FlickerGauge(this.#tallies, runtime),
    ];
  }
}
