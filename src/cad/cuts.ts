import { clipping } from '../clipping/index.js';
import type { SceneDriver } from '../elements/scene-driver.js';
import type { Subjects } from '../elements/slots.js';
import { PRIMITIVES } from '../scene/dirty.js';
import type { SceneNode } from '../scene/node.js';
import { Caps } from './caps.js';
import { adopt, regionsAt, signatureOf } from './cutter.js';
import { Roster } from './roster.js';

/** What the meshes under each node were last built for. */
const signatures = new WeakMap<SceneNode, string>();

function start({ scene, root, watchers, followers }: SceneDriver): void {
  watchers.add(() => {
    for (const node of roster.nodesIn(scene)) {
      if (signatures.get(node) === signatureOf(node)) continue;
      signatures.set(node, signatureOf(node));
      for (const each of node === root ? scene.nodes : [node]) each.markDirty(PRIMITIVES);
    }
  });
  const caps = new Caps(scene);
  let rootPlanes = '';
  followers.add(() => {
    // A change to a group reaches its meshes by itself, but one to the scene does not.
    const planes = `${regionsAt({ node: root, instance: 0, outer: 0 })}`;
    if (planes !== rootPlanes) scene.meshVersion++;
    rootPlanes = planes;
    caps.update();
  });
}

const roster = new Roster(start);

export default { ...clipping, adopt, attach: roster.attach } satisfies Subjects['cuts'];
