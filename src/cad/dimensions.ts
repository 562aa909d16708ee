import { dot, subtract } from 'gl-matrix/esm/vec3.js';
import { CORNERS } from '../axes/cube.js';
import { inkOn, setAttributes, svg, SvgLayer } from '../axes/svg-layer.js';
import { tagOf } from '../elements/element.js';
import type { Mark } from '../elements/marks.js';
import type { Subjects } from '../elements/slots.js';
import type { Viewport, ViewportObserver } from '../elements/viewport.js';
import { transformPoint } from '../math/matrices.js';
import type { RenderView } from '../render/frame.js';
import { axesOf } from '../scene/axes-node.js';
import type { Framing, Lens } from '../scene/framing.js';
import type { Scene } from '../scene/scene.js';
import { layOut, reachWith, type Dimensions } from './dimension-layout.js';
import { measure } from './measure.js';
import { Roster } from './roster.js';

/** However small a picture is, this share of it is left for the meshes. */
const LEAST_ROOM = 0.5;
const PHANTOM = { width: 0.4, dashes: [4, 3] };

const pathOf = (shapes: number[][][], end = ''): string =>
  shapes
    .map((points) => `M${points.map((point) => point.map((part) => +part.toFixed(2))).join(' ')}${end}`)
    .join('');

/** The dimensions over one scene or view. */
class DimensionLayer extends SvgLayer implements ViewportObserver {
  private readonly lines = this.root.appendChild(svg('path'));
  private readonly arrows = this.root.appendChild(svg('path'));
  private readonly phantoms = this.root.appendChild(svg('path'));

  constructor(viewport: Viewport) {
    super(viewport, 'dimensions');
    setAttributes(this.lines, { fill: 'none', stroke: 'currentColor' });
    setAttributes(this.phantoms, {
      fill: 'none',
      stroke: 'currentColor',
      'stroke-width': PHANTOM.width,
      'stroke-dasharray': `${PHANTOM.dashes}`,
    });
    // They may lie over another mesh.
    this.root.classList.add('haloed');
    viewport.observers.add(this);
  }

  drawn(): void {
    const { viewport } = this;
    const size = [viewport.box.width, viewport.box.height];
    const { lines, phantoms, arrows, captions } = this.layOut(viewport.renderView(), size);
    this.showCaptions(captions, size);
    setAttributes(this.lines, { d: pathOf(lines) });
    setAttributes(this.phantoms, { d: pathOf(phantoms) });
    setAttributes(this.arrows, { d: pathOf(arrows, 'z') });
  }

  marks(view: RenderView): Mark[] {
    const { lines, phantoms, arrows, captions } = this.layOut(view, [
      view.width / view.pixelRatio,
      view.height / view.pixelRatio,
    ]);
    if (!lines.length) return [];
    const { color } = getComputedStyle(this.root);
    return [
      { kind: 'path', path: pathOf(lines), color, width: 1 },
      { kind: 'path', path: pathOf(arrows, 'z'), color },
      ...(phantoms.length ? [{ kind: 'path', path: pathOf(phantoms), color, ...PHANTOM } as const] : []),
      ...this.captionMarks(captions),
    ];
  }

  private layOut({ scene, camera, viewNode }: RenderView, size: number[]): Dimensions {
    this.root.style.color = inkOn(viewNode);
    return layOut(scene, roster.showing(scene, 'dimensions'), camera.viewProjection, size, this.font);
  }
}

const layers = new WeakMap<Viewport, DimensionLayer>();

function layerOf(viewport: Viewport): DimensionLayer | undefined {
  if (viewport.element.shadowRoot && !layers.has(viewport))
    layers.set(viewport, new DimensionLayer(viewport));
  return layers.get(viewport);
}

const roster = new Roster(({ owner, followers }) => followers.add(() => owner.viewports.forEach(layerOf)));

/** The distance from which an automatic camera holds the boxes of meshes with their dimensions. */
function distanceFor(
  scene: Scene,
  { axes, tangents, orthographic }: Lens,
  { target, distance }: Framing,
): number {
  // Axes stand for all that is in them.
  const meshes = roster.showing(scene, 'dimensions').filter((mesh) => !axesOf(mesh));
  const viewport = meshes[0] && tagOf(meshes[0])!.driver!.viewport;
  const font = viewport?.box.height && layerOf(viewport)?.font;
  if (!font) return distance;
  const margin = (2 * reachWith(font) * tangents[1]) / viewport.box.height;
  const room = tangents.map((tangent) => Math.max(tangent - margin, tangent * LEAST_ROOM));
  for (const box of meshes.map(measure))
    for (const corner of box ? CORNERS : []) {
      const offset = subtract([], transformPoint(box!.toWorld, corner), target);
      const [x, y, z] = axes.map((axis) => dot(axis, offset));
      const needed = Math.max(Math.abs(x) / room[0], Math.abs(y) / room[1]) + (orthographic ? 0 : z);
      if (needed > distance) distance = needed;
    }
  return distance;
}

export default { attach: roster.attach, distanceFor } satisfies Subjects['dimensions'];
