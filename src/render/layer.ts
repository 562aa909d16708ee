import type { ChunkCode } from './shader-chunk.js';

/** What one extension adds to the BRDF: GLSL for the named places of `pbr/brdf.ts`, in the order in which they run. */
export interface Layer extends Pick<ChunkCode, 'vertexHead' | 'project' | 'fragmentHead'> {
  /** Changes `metal`, `rough`, or a dielectric's reflection: `dielectric` head-on, and its `strength` at all angles. */
  inputs?: string;
  /** Changes the Fresnel terms as averaged over the lobe: `dielectricMean` and `metalMean`. */
  mean?: string;
  /** Runs before the lights. It may turn `glossNormal`, about which the surroundings are mirrored. */
  prepare?: string;
  /** For each light, changes the `lobe`, or the Fresnel terms `dielectricFresnel` and `metalFresnel`. */
  light?: string;
  /** Changes `body`: the light that has entered the surface, and comes out again. */
  body?: string;
  /** Lies over all that came before, and changes `color`. It lowers `uncovered` by what it hides, for glass. */
  cover?: string;
}

/** GLSL for the light that comes from all around, once the lights are summed. */
export interface Surroundings {
  /** What falls on the surface. */
  gathered: string;
  /** What a lobe about a normal sees. `fill` is how much it needs something to mirror where there are only lamps. */
  mirrored(normal: string, roughness: string, fill?: string): string;
}
