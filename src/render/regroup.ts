import { idOf } from '../scene/identity.js';
import { InstanceBuffer } from '../scene/instance-buffer.js';
import type { Draw } from './queue.js';

const grouped = new InstanceBuffer();

/** Equal for runs that one call can draw. */
export const kindOf = ({ batch, mirrored }: Draw): number => idOf(batch) * 2 + +!!mirrored;

/** Sorts the instances of some runs into new ones, each of one kind. The result holds until the next is made. */
export class Regrouping {
  private readonly groups: Draw[] = [];
  /** The group of each instance so far. */
  private readonly places: number[] = [];

  constructor(private readonly runs: Draw[]) {}

  /** Starts a group of this run's kind, to be drawn after those before it. Returns its place. */
  open(run: Draw): number {
    return this.groups.push({ ...run, instances: grouped, count: 0 }) - 1;
  }

  /** Puts the next instance of the runs into the group at this place. */
  put(place: number): void {
    this.places.push(place);
    this.groups[place].count++;
  }

  /** One run for each group. */
  finish(): Draw[] {
    const { groups, places, runs } = this;
    let end = 0;
    const next = groups.map((group) => {
      group.first = end;
      end += group.count;
      return group.first;
    });
    grouped.reserve(0, end);
    let at = 0;
    for (const { instances, first, count } of runs)
      for (let k = 0; k < count; k++)
        grouped.copy(next[places[at++]]++, instances, instances.matrices.data, first + k);
    return groups;
  }
}

/** The instances of these runs in one run for each kind, and else in their order. */
export function byBatch(runs: Draw[]): Draw[] {
  const kinds = runs.map(kindOf);
  if (new Set(kinds).size === runs.length) return runs;
  const regrouping = new Regrouping(runs);
  const places = new Map<number, number>();
  runs.forEach((run, index) => {
    const place = places.get(kinds[index]) ?? regrouping.open(run);
    places.set(kinds[index], place);
    for (let k = 0; k < run.count; k++) regrouping.put(place);
  });
  return regrouping.finish();
}
