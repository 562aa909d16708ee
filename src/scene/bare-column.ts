import type { Formula, Numeric } from '../values/value.js';
import type { SceneNode } from './node.js';
import type { Column } from './table.js';

/** The column of `data` that a formula names, if its text is that name and nothing more. */
export function bareColumn(
  text: string,
  value: Numeric | null | undefined,
  { copies }: SceneNode,
): Column | undefined {
  const [name] = (value as Formula | undefined)?.names ?? [];
  return text.trim().toLowerCase() === name?.toLowerCase() ? copies?.columnOf(name) : undefined;
}
