import { onlyColorOf } from '../../assets/only-color.js';
import { topologyOf, type Topology } from '../../geometry/geometry.js';
import type { Frame, RenderView } from '../../render/frame.js';
import { passTraits, surfaceTraits, type SurfaceTraits } from '../../render/traits.js';
import type { Batch } from '../../scene/batch.js';
import type { Region } from '../../scene/clip.js';
import { ShaderNode } from '../../scene/nodes.js';
import { stagings } from '../../sketch/staging.js';
import { FADE_WHERE_CROWDED } from '../../sketch/wire-spacing.js';
import { drawPiece, resized } from '../raster.js';
import { withEdgesAsLines } from './edges.js';
import { Lens } from './lens.js';

/** The longest side of the picture that is drawn to learn what is in it. */
const SURVEY_SIDE = 512;

/** A batch in one of a picture's passes: the scene's own, or one of axes or helpers. */
export interface Item {
  batch: Batch;
  pass: Frame;
  lens: Lens;
  topology: Topology;
  traits: SurfaceTraits;
  /** Which pass it is in, counted from 0. */
  turn: number;
  /** Whether it is drawn after the scene's see-through meshes, and so not tinted by them. */
  isOverlay: boolean;
  /** Whether its colours can be worked out without the GPU. */
  isPlain: boolean;
  fadesWhereCrowded: boolean;
  /** What its pass removes. */
  regions: Region[];
}

export interface Survey {
  items: Item[];
  /** The one colour, as bytes, that is behind them all. There is none where that is a sky or a shadow. */
  background?: number[];
  /** False where only the GPU knows where things are in the picture, or what becomes of their colours. */
  isTraceable: boolean;
}

function itemOf(batch: Batch, pass: Frame, view: RenderView, lens: Lens, turn: number): Item {
  const { material, geometry } = batch;
  const shared = passTraits(pass);
  const traits = surfaceTraits(batch, shared);
  const staging = stagings.get(view.viewNode);
  const cut = staging?.chunks.some((chunk) => pass.chunks.includes(chunk)) && staging.cut;
  const topology = topologyOf(geometry);
  const needsGpu =
    material.textures.length ||
    material.customShader ||
    material.deformation ||
    batch.isGlass ||
    material.blend !== 'normal' ||
    (traits.lit && (traits.shading === 'pbr' || shared.imageLight || shared.shadowed)) ||
    (traits.colored && (shared.toneMapping ?? 'none') !== 'none') ||
    (topology !== 'lines' && geometry.transparent && material.alphaMode !== 'opaque');
  return {
    batch,
    pass,
    lens,
    topology,
    traits,
    turn,
    isOverlay: pass.scene !== view.scene && !pass.sortBuffer,
    isPlain: !needsGpu,
    fadesWhereCrowded: pass.chunks.includes(FADE_WHERE_CROWDED),
    regions: cut ? [[cut.map((part) => -part)]] : [],
  };
}

/** Whether a mesh with no depth test is painted over by a later one that has it. No order of faces gives that. */
function isPaintedOver({ scene }: RenderView): boolean {
  scene.sort();
  let [firstUntested, lastTested] = [Infinity, -Infinity];
  for (const { material, ranges } of scene.batches.values())
    for (const { mesh } of ranges)
      if (material.depthTest) lastTested = Math.max(lastTested, mesh.order);
      else firstUntested = Math.min(firstUntested, mesh.order);
  return firstUntested < lastTested;
}

const hasEffects = ({ scene, viewNode }: RenderView): boolean =>
  !!viewNode.values.effects?.effects.length ||
  viewNode.isCoarse ||
  (viewNode === scene.root &&
    [...scene.nodes].some((node) => node instanceof ShaderNode && node.shown && node.values.as === 'effect'));

/** Learns what a view shows by going through its frame with every batch left out. */
export function survey(view: RenderView, size: number[]): Survey {
  const passes = new Map<Batch, Frame>();
  const filter: RenderView['filter'] = (batch, pass) => {
    if (!pass.depthOnly && batch.count) passes.set(batch, pass);
    return !!pass.depthOnly;
  };
  const small = resized(view, Math.min(1, SURVEY_SIDE / Math.max(view.width, view.height)));
  const background = onlyColorOf(drawPiece({ ...withEdgesAsLines(small), filter }));
  const all = [...new Set(passes.values())];
  const lenses = all.map((pass) => new Lens(pass, size));
  const items = [...passes].map(([batch, pass]) => {
    const turn = all.indexOf(pass);
    return itemOf(batch, pass, view, lenses[turn], turn);
  });
  const movesVertices = items.some(({ batch }) => batch.material.customShader?.movesVertices);
  return { items, background, isTraceable: !(hasEffects(view) || movesVertices || isPaintedOver(view)) };
}
