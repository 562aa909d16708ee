import type { Rows } from './batch.js';
import type { Content } from './content.js';
import type { SceneNode } from './node.js';

/** Where features that load on demand join in with the scene's data. */
export const late = {} as {
  /** Asks for one whose need only shows while drawing. The tag is drawn again once it has loaded. */
  load(node: SceneNode, feature: 'carried' | 'sorting' | 'coplanar' | 'steady'): void;
  /** Called once a part's colours and sizes are written. */
  afterLooks?(rows: Rows): void;
  afterUpdate?(content: Content): void;
  quaternionRotation?(matrix: Float64Array, parts: Float64Array, from: number): void;
};
