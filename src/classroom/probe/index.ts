import { transformMat4 } from 'gl-matrix/esm/vec4.js';
import { html } from '../../elements/dom.js';
import type { GlProbe } from '../../elements/tags/classroom.js';
import type { Camera } from '../../scene/camera.js';
import type { MeshNode } from '../../scene/nodes.js';
import { numbers } from '../../scene/read.js';
import { worldMatrix } from '../../scene/transform.js';
import { setText } from '../../widgets/dom.js';
import { allowScrolling, createPanel } from '../../widgets/panel.js';
import { onlyOneNear, Reference } from '../../widgets/reference.js';
import { Follower } from '../follower.js';
import { lightingAt } from './lighting.js';
import { markerOverlay, markers } from './marker.js';
import { NearestSurface } from './nearest.js';
import { clippedNote, lightingNote, pixelNote } from './notes.js';
import { pixelAt } from './pixel.js';
import { lightingRows, spaceRows } from './rows.js';
import { styles, Table } from './table.js';

/** The point in object, world, view and clip space. */
function journey(mesh: MeshNode, point: number[], { view, projection }: Camera): number[][] {
  const stops = [[...point, 1]];
  for (const matrix of [worldMatrix(mesh), view, projection])
    stops.push(transformMat4([], stops.at(-1)!, matrix) as number[]);
  return stops;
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
    return { mesh, stops, world, lighting };
  };

  const show = (): void => {
    const { driver } = probe;
    const camera = reference.target?.driver && driver?.viewport.cameraNow();
    panel.hidden = !camera;
    if (!camera) return;
    const { mesh, stops, world, lighting } = measure(camera);
    const clip = stops[3];
    const ndc = clip.slice(0, 3).map((part) => part / clip[3]);
    const inView = clip[3] > 0 && ndc.every((part) => Math.abs(part) <= 1 + 1e-9);
    const pixel = inView && driver!.viewport.started ? pixelAt(driver!.viewport.canvas, ndc) : undefined;
    const color = pixel?.color ?? [NaN, NaN, NaN];
    spaces.show(spaceRows(stops, ndc, driver!.viewport.box, lighting ? undefined : color));
    terms.show(lighting ? lightingRows(lighting, color, driver!.scene.gamma) : []);
    const notes = inView
      ? [lightingNote(lighting), pixel && pixelNote(pixel, mesh, world, camera, lighting)]
      : [clippedNote(clip[3])];
    setText(note, notes.filter(Boolean).join(' '));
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
  // Its marks go and come with it.
  new MutationObserver(() => probe.driver?.invalidate()).observe(probe, { attributeFilter: ['hidden'] });
}

export default { attach, ...markerOverlay };
