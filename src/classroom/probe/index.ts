import { transformMat4 } from 'gl-matrix/esm/vec4.js';
import { html } from '../../elements/dom.js';
import type { GlProbe } from '../../elements/tags/classroom.js';
import type { Viewport } from '../../elements/viewport.js';
import type { Camera } from '../../scene/camera.js';
import type { MeshNode } from '../../scene/nodes.js';
import { numbers } from '../../scene/read.js';
import { worldMatrix } from '../../scene/transform.js';
import { setText } from '../dom.js';
import { Follower } from '../follow.js';
import { allowScrolling, createPanel } from '../panel.js';
import { onlyOneNear, Reference } from '../reference.js';
import { lightingAt, type Lighting } from './lighting.js';
import { markerOverlay, markers } from './marker.js';
import { NearestSurface } from './nearest.js';
import { readPixel } from './paint.js';
import { lightingRows, spaceRows } from './rows.js';
import { styles, Table } from './table.js';

/** A pixel's middle is up to half a pixel from the point, so its colour may differ by this much for no other cause. */
const COLOR_SLACK = 10;

/** r g b a, from 0 to 255, of the drawn pixel at a point in NDC. */
const canvasColor = ({ canvas }: Viewport, [x, y]: number[]): number[] =>
  readPixel(canvas, Math.floor(((1 + x) * canvas.width) / 2), Math.floor(((1 - y) * canvas.height) / 2));

/** The point in object, world, view and clip space. */
function journey(mesh: MeshNode, point: number[], { view, projection }: Camera): number[][] {
  const stops = [[...point, 1]];
  for (const matrix of [worldMatrix(mesh), view, projection])
    stops.push(transformMat4([], stops.at(-1)!, matrix) as number[]);
  return stops;
}

function noteOn(
  inView: boolean,
  w: number,
  lighting: Lighting | false | undefined,
  pixel?: number[],
): string {
  if (!inView)
    return `The point is ${w > 0 ? 'outside the view volume' : 'behind the eye'}, so it is clipped.`;
  if (lighting === undefined) return 'The mesh has no surface to light.';
  if (!lighting) return '';
  if (!lighting.onSurface)
    return 'The point is off the surface, and takes the normal of the nearest point on it.';
  if (!lighting.terms.length) return 'This shading is not a sum of these terms.';
  return lighting.color.some((part, k) => Math.abs(part - pixel![k]) > COLOR_SLACK)
    ? 'The canvas differs: the point is hidden, at an edge, in shadow or see-through, or an effect changes it.'
    : '';
}

function attach(probe: GlProbe): void {
  const panel = createPanel(probe, styles);
  const spaces = new Table('spaces');
  const terms = new Table('lighting');
  const note = html('div', 'note');
  const surface = new NearestSurface();
  panel.append(spaces.element, terms.element, note);
  panel.setAttribute('aria-label', 'One point, from object space to its pixel');
  allowScrolling(panel);

  /** `lighting` is false where it is not asked for. */
  const measure = (camera: Camera) => {
    const mesh = reference.target!.node as MeshNode;
    const point = numbers(probe.node, 'point');
    const stops = journey(mesh, point, camera);
    const world = stops[1].slice(0, 3).map((part) => part / stops[1][3]);
    const lighting =
      probe.node.values.lighting && lightingAt(surface.find(mesh, point, camera), world, camera);
    return { stops, world, lighting };
  };

  const show = (): void => {
    const { driver } = probe;
    const camera = reference.target?.driver && driver?.viewport.cameraNow();
    panel.hidden = !camera;
    if (!camera) return;
    const { stops, lighting } = measure(camera);
    const clip = stops[3];
    const ndc = clip.slice(0, 3).map((part) => part / clip[3]);
    const inView = clip[3] > 0 && ndc.every((part) => Math.abs(part) <= 1 + 1e-9);
    const pixel = inView && driver!.viewport.started ? canvasColor(driver!.viewport, ndc) : [NaN, NaN, NaN];
    spaces.show(spaceRows(stops, ndc, driver!.viewport.box, lighting ? undefined : pixel));
    terms.show(lighting ? lightingRows(lighting, pixel, driver!.scene.gamma) : []);
    setText(note, noteOn(inView, clip[3], lighting, pixel));
  };

  const follower = new Follower(probe, probe, show, true);
  const reference: Reference = new Reference(probe, {
    attribute: 'for',
    tags: ['mesh'],
    unnamed: () => onlyOneNear(probe, 'gl-mesh'),
    changed(mesh) {
      follower.viewport?.invalidate();
      follower.follow(mesh?.driver?.viewport);
      if (mesh?.driver) markers.set(probe.node, () => measure(mesh.driver!.viewport.cameraNow()!));
      else markers.delete(probe.node);
      mesh?.driver?.invalidate();
    },
  });
  probe.addController(follower);
}

export default { attach, ...markerOverlay };
