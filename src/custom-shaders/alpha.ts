import type { CustomShader } from '../scene/material.js';
import { topLevel, type StageCode } from './glsl.js';

/** Only a shader whose alpha can be anything needs its meshes sorted and drawn twice. */
export type Alpha = CustomShader['alpha'];

function factorsOf(product: string): string[] {
  let end = -1;
  return topLevel(product)
    .split('*')
    .map((outline) => product.slice(end + 1, (end += outline.length + 1)).trim());
}

const isCall = (text: string, start: RegExp): boolean =>
  start.test(text) && /^\w+\s*\( *\)$/.test(topLevel(text));

/** Reads it off the assignments to a colour. `isMeshColor` tells the variables that hold the mesh's own. */
export function alphaOf(stage: StageCode, color: string, isMeshColor: (name: string) => boolean): Alpha {
  const factors = stage.assignmentsTo(color)?.flatMap(factorsOf);
  const others = factors?.filter((factor) => !isCall(factor, /^vec4[^]*,\s*1\.?0*f?\s*\)$/));
  if (others?.length === 0) return 'one';
  return others?.every((factor) => isMeshColor(factor) || isCall(factor, /^texture(2D)?\b/)) ? 'mesh' : 'any';
}
