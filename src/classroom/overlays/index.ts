import type { GlElement } from '../../elements/element.js';
import type { Subjects } from '../../elements/slots.js';
import type { Frame, RenderView } from '../../render/frame.js';
import type { SceneNode } from '../../scene/node.js';
import { MeshNode } from '../../scene/nodes.js';
import type { Scene } from '../../scene/scene.js';
import { Pen } from '../../sketch/pen.js';
import { sketchFor, type Sketch } from '../../sketch/sketch.js';
import { helpersOf, roomyCamera, stagings } from '../../sketch/staging.js';
import { FADE_WHERE_CROWDED } from '../../sketch/wire-spacing.js';
import { drawOnMesh, drawWireframes } from './mesh.js';
import { drawAxes, drawGrid, drawLights } from './scene.js';

/** The meshes on the page that have had a `show` attribute. */
const meshes = new Set<MeshNode>();
const meshPens = new WeakMap<Scene, { version: number; wires: Pen; marks: Pen }>();
const [wireSketches, markSketches] = [0, 1].map(() => new WeakMap<Scene, Sketch>());
const [spaceSketches, lightSketches] = [0, 1].map(() => new WeakMap<SceneNode, Sketch>());

/** The overlays of all meshes. They are in world space, so every view shares them until the scene changes. */
function meshPensOf(scene: Scene): { wires: Pen; marks: Pen } {
  const { version } = scene;
  if (meshPens.get(scene)?.version !== version) {
    const [wires, marks] = [new Pen(), new Pen()];
    const all = [...meshes].filter((node) => node.scene === scene);
    const showing = all.filter((node) => node.primitives.length);
    drawWireframes(wires, all);
    for (const node of showing) drawOnMesh(marks, node, helpersOf(node), showing.length);
    meshPens.set(scene, { version, wires, marks });
  }
  return meshPens.get(scene)!;
}

function hasHelpers({ scene, viewNode }: RenderView): boolean {
  const { wires, marks } = meshPensOf(scene);
  return (
    helpersOf(viewNode).some((name) => name !== 'stats' && name !== 'shadow') ||
    wires.strokes.length + marks.strokes.length > 0
  );
}

function draw(frame: Frame): void {
  if (!hasHelpers(frame)) return;
  const { scene, viewNode } = frame;
  const staging = stagings.get(viewNode);
  const show = helpersOf(viewNode);
  const { wires, marks } = meshPensOf(scene);
  sketchFor(wireSketches, scene).draw(frame, wires, [...(staging?.chunks ?? []), FADE_WHERE_CROWDED]);
  sketchFor(markSketches, scene).draw(frame, marks, staging?.chunks);

  // Axes and grid belong to the space that is shown, so a morph leaves them where they are.
  const still = { ...frame, camera: staging?.outside ?? frame.camera };
  const space = new Pen();
  if (show.includes('grid')) drawGrid(space, { ...still, ...frame.layout });
  if (show.includes('axes')) drawAxes(space, { ...still, ...frame.layout }, staging?.zAxis ?? 1);
  sketchFor(spaceSketches, viewNode).draw(still, space);

  const lights = new Pen();
  if (show.includes('lights'))
    drawLights(lights, { ...frame, ...frame.layout }, staging?.inside ?? (frame.layout ?? frame).camera);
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
