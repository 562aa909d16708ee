import type { GlElement } from '../../elements/element.js';
import type { Subjects } from '../../elements/slots.js';
import type { Frame, RenderView } from '../../render/frame.js';
import type { SceneNode } from '../../scene/node.js';
import { MeshNode } from '../../scene/nodes.js';
import type { Scene } from '../../scene/scene.js';
import { Pen } from '../pen.js';
import { sketchFor, type Sketch } from '../sketch.js';
import { helpersOf, roomyCamera, stagings } from '../staging.js';
import { drawOnMesh } from './mesh.js';
import { drawAxes, drawGrid, drawLights } from './scene.js';

/** The meshes on the page that have had a `show` attribute. */
const meshes = new Set<MeshNode>();
const meshPens = new WeakMap<Scene, { version: number; pen: Pen }>();
const meshSketches = new WeakMap<Scene, Sketch>();
const [spaceSketches, lightSketches] = [0, 1].map(() => new WeakMap<SceneNode, Sketch>());

/** The overlays of all meshes. They are in world space, so every view shares them until the scene changes. */
function meshPen(scene: Scene): Pen {
  const { version } = scene;
  if (meshPens.get(scene)?.version !== version) {
    const pen = new Pen();
    const showing = [...meshes].filter((node) => node.scene === scene && node.primitives.length);
    for (const node of showing) drawOnMesh(pen, node, helpersOf(node), showing.length);
    meshPens.set(scene, { version, pen });
  }
  return meshPens.get(scene)!.pen;
}

const hasHelpers = ({ scene, viewNode }: RenderView): boolean =>
  helpersOf(viewNode).some((name) => name !== 'stats') || meshPen(scene).strokes.length > 0;

function draw(frame: Frame): void {
  if (!hasHelpers(frame)) return;
  const { scene, viewNode } = frame;
  const staging = stagings.get(viewNode);
  const show = helpersOf(viewNode);
  sketchFor(meshSketches, scene).draw(frame, meshPen(scene), staging?.chunks);

  // Axes and grid belong to the space that is shown, so a morph leaves them where they are.
  const still = { ...frame, camera: staging?.outside ?? frame.camera };
  const space = new Pen();
  if (show.includes('grid')) drawGrid(space, still);
  if (show.includes('axes')) drawAxes(space, still, staging?.zAxis ?? 1);
  sketchFor(spaceSketches, viewNode).draw(still, space);

  const lights = new Pen();
  if (show.includes('lights')) drawLights(lights, frame, staging?.inside ?? frame.camera);
  sketchFor(lightSketches, viewNode).draw(frame, lights, staging?.chunks);
}

/** `show` on a mesh, scene or view. */
function attach(element: GlElement): void {
  const { node } = element;
  if (node instanceof MeshNode)
    element.addController({
      hostConnected: () => meshes.add(node),
      hostDisconnected: () => meshes.delete(node),
    });
}

export default {
  attach,
  cameraFor: (view) => (hasHelpers(view) ? roomyCamera(view) : undefined),
  draw,
} satisfies Subjects['overlays'];
