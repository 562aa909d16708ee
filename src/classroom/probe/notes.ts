import { isHidden, isInLine } from '../../labels/cover.js';
import type { Camera } from '../../scene/camera.js';
import type { MeshNode } from '../../scene/nodes.js';
import type { Lighting } from './lighting.js';
import { colorsDiffer, type Pixel } from './pixel.js';

// Why a number is not what a reader would work out. `lighting` is false where it is not asked for.

export const clippedNote = (w: number): string =>
  `The point is ${w > 0 ? 'outside the view volume' : 'behind the eye'}, so it is clipped.`;

export function lightingNote(lighting: Lighting | false | undefined): string | undefined {
  if (lighting === undefined) return 'The mesh has no surface to light.';
  if (!lighting) return;
  const { onSurface, terms, shading, isBacklit } = lighting;
  if (!onSurface) return 'The point is off the surface, and takes the normal of the nearest point on it.';
  if (!terms.length) return 'This shading is not a sum of these terms.';
  if (isBacklit) return 'A light that is behind the surface (n·l < 0) adds no diffuse and no specular term.';
  if (shading === 'gouraud') return 'The factors after → are worked out at the vertices, and blended.';
  if (shading === 'toon') return 'The factors after → are rounded to steps.';
}

const isSeeThrough = ({ primitives }: MeshNode): boolean =>
  primitives.some(({ range }) => range!.batch.instances.alphaOf(range!.start) < 1);

/** Why the pixel does not have the colour of the point, which is in world space. */
export function pixelNote(
  { color, atEdge }: Pixel,
  mesh: MeshNode,
  point: number[],
  camera: Camera,
  lighting: Lighting | false | undefined,
): string | undefined {
  const sum = lighting && lighting.terms.length > 0 && lighting.color;
  // Over a transparent background, a blend differs in its alpha alone.
  if (sum && !colorsDiffer([...sum, 255], color)) return;
  if (isHidden(mesh.scene!, camera, point))
    return 'The point is hidden, so the pixel shows what is in front.';
  if (isSeeThrough(mesh)) return 'The mesh is see-through, so the pixel is a blend with what is behind.';
  if (atEdge) return 'The point is on an edge, so the pixel may be a blend with what is beside it.';
  if (!isInLine(mesh, camera, point)) return 'The mesh is not drawn here, so the pixel shows what is behind.';
  if (sum) return 'The canvas differs: the point is in shadow, or fog or an effect changes it.';
}
