import type { Program } from '../gl/program.js';
import { inverse } from '../math/inverse.js';
import { IDENTITY, product, translation } from '../math/matrices.js';
import { heightOver } from '../math/plane-cuts.js';
import type { Frame } from '../render/frame.js';
import type { ShaderChunk } from '../render/shader-chunk.js';
import type { Material } from '../scene/material.js';
import { CAPPED_FRONT, HARD, planesOf, rimsOf, SHARED_FRONT, SOFT, type RimDraw } from './rims.js';

// The names have the prefix that keeps them apart from an author's. Places are measured from the eye.

/** A face this near to a plane, as a share of its distance from the eye, lies in it. */
const ROUNDING = 1e-5;
/** On a face that is seen edge on, a rim reaches no more than half this many pixels past its plane. */
const WIDEST_RIM = 4;

/** `glsClipping` holds the least share of a pixel that is drawn, and a pixel's size at a distance d as y · d + z. */
const shareInside = (planes: number): string => /* glsl */ `
  uniform vec4 glsPlanes[${planes}];
  uniform vec2 glsRims[${planes}];
  uniform vec3 glsClipping;
  float glsShared = 0.;
  float glsInside(vec4 plane, vec2 rim, vec3 place, vec3 across, vec3 up) {
    float away = length(place), depth = dot(plane, vec4(place, 1)) + rim.y * away * ${ROUNDING};
    if (rim.x == ${HARD}.) return step(0., depth);
    float width = abs(dot(plane.xyz, across)) + abs(dot(plane.xyz, up));
    width = min(width, ${WIDEST_RIM}. * (glsClipping.y * away + glsClipping.z));
    // Where triangles meet within a pixel, only its centre is the same for them all.
    depth += clamp(dot(plane.xyz, glsSpotCentre - place), -width / 2., width / 2.);
    float share = clamp(.5 + depth / max(width, 1e-30), 0., 1.);
    if (rim.x == ${SOFT}.) return share;
    if (rim.x < ${SHARED_FRONT}.) return gl_FrontFacing == (rim.x == ${CAPPED_FRONT}.) ? floor(share) : ceil(share);
    if (fract(share) > 0. && gl_FrontFacing == (rim.x == ${SHARED_FRONT}.)) glsShared = 1.;
    return share;
  }`;

/** GLSL for a vertex's place, and for the way to it from its anchor. */
function placeCode({ customShader }: Material): string[] {
  if (!customShader) return ['fromEye.xyz', '(model*vec4(position*(1.-glsAnchoring),0)).xyz'];
  return [
    customShader.movesVertices
      ? '(glsToEye*gl_Position).xyz/(glsToEye*gl_Position).w'
      : '(glsToEye*(aModel*glsPosition)).xyz',
    '(aModel*vec4(glsPosition.xyz*(1.-glsAnchoring),0)).xyz',
  ];
}

function bindDraw(program: Program, frame: Frame, draw: RimDraw): void {
  const { clip, customShader } = draw.batch.material;
  const { projection, viewProjection } = frame.camera;
  const eye = frame.camera.eye.map(Math.fround);
  const pixel = 2 / Math.abs(projection[5]) / frame.height;
  program.set(
    'glsPlanes',
    planesOf(clip!).flatMap((plane) => [plane[0], plane[1], plane[2], heightOver(plane, eye)]),
  );
  program.set('glsRims', rimsOf(frame, draw).flat());
  program.set('glsClipping', [draw.blend ? 1e-3 : 0.999, ...(projection[11] ? [pixel, 0] : [0, pixel])]);
  program.set('glsAnchoring', clip!.cube?.anchor ?? []);
  if (!customShader) return;
  const toWorld = (customShader.movesVertices && inverse(viewProjection)) || IDENTITY;
  program.set('glsToEye', product(translation(eye.map((part) => -part)), toWorld));
}

/** The chunk that removes what a material's clip does. It suits an author's shader where the material has one. */
export function clipChunk(material: Material, depthOnly: boolean): ShaderChunk {
  const { cube, cuts } = material.clip!;
  const [place, fromAnchor] = placeCode(material);
  const anchored = cube?.anchor;
  let planes = 0;
  const outside = (region: unknown[], at: string): string =>
    `(1.-${region.map(() => `glsInside(glsPlanes[${planes}],glsRims[${planes++}],${at},glsAcross,glsUp)`).join('*')})`;
  const shares = [
    ...(cube?.regions ?? []).map((region) => outside(region, anchored ? 'glsAnchor' : 'glsSpot')),
    ...(cuts?.regions ?? []).map((region) => outside(region, 'glsSpot')),
  ];
  // At a pixel's centre a varying may lie past its triangle, which would fray an edge that lies in a plane.
  const varyings = (way: string): string =>
    `centroid ${way} vec3 glsSpot${anchored ? ',glsAnchor' : ''};${way} vec3 glsSpotCentre;`;
  const measure = `vec3 glsAcross=dFdx(glsSpotCentre),glsUp=dFdy(glsSpotCentre);float glsKept=${shares.join('*')};`;
  const drop = 'if(glsKept<glsClipping.x)discard;';
  return {
    vertexHead: `uniform mat4 glsToEye;uniform vec3 glsAnchoring;${varyings('out')}`,
    project: `glsSpot=glsSpotCentre=${place};${anchored ? `glsAnchor=glsSpot-${fromAnchor};` : ''}`,
    fragmentHead: varyings('in') + shareInside(planes),
    // Lighting needs its derivatives first, while a pass that only wants depth may never reach the shader's end.
    start: measure + (depthOnly ? drop : ''),
    // Blended with the cap's share of a pixel, this one must add up to the whole alpha.
    output: depthOnly ? '' : `${drop}pixel*=glsKept/(1.-glsShared*pixel.a*(1.-glsKept));`,
    bindDraw,
  };
}
