import type { GlElement } from '../elements/element.js';
import type { SceneDriver } from '../elements/scene-driver.js';
import type { SceneNode } from '../scene/node.js';
import type { MeshNode } from '../scene/nodes.js';
import type { Scene } from '../scene/scene.js';

/** For each scene, the nodes whose tags have asked for a subject. */
export class Roster {
  private readonly nodes = new WeakMap<Scene, Set<SceneNode>>();

  /** `start` runs for each scene that gets its first. */
  constructor(private readonly start: (driver: SceneDriver) => void) {}

  readonly attach = (tag: GlElement): void => {
    const enrol = (): void => {
      const { driver, node } = tag;
      if (!driver || this.nodes.get(driver.scene)?.has(node)) return;
      if (!this.nodes.has(driver.scene)) this.start(driver);
      this.nodes.set(driver.scene, (this.nodes.get(driver.scene) ?? new Set<SceneNode>()).add(node));
      driver.invalidate();
    };
    tag.addController({ hostUpdated: enrol });
    enrol();
  };

  nodesIn(scene: Scene): SceneNode[] {
    const nodes = this.nodes.get(scene) ?? new Set();
    for (const node of nodes) if (node.scene !== scene) nodes.delete(node);
    return [...nodes];
  }

  /** The meshes that are drawn, and have this word in `show`. */
  showing(scene: Scene, word: 'edges' | 'dimensions'): MeshNode[] {
    return (this.nodesIn(scene) as MeshNode[]).filter(
      ({ primitives, values }) => primitives.length && values.show?.includes(word),
    );
  }
}
