import { keeps, regionsOf } from '../clipping/kept.js';
import { FAR } from '../math/far.js';
import type { Matrices } from '../math/matrices.js';
import { heightOver, normalized, planeBefore } from '../math/plane-cuts.js';
import type { Plane } from '../math/planes.js';
import { boundingSphere, newSphere } from '../math/spheres.js';
import type { Region } from '../scene/clip.js';
import { idOf, shared } from '../scene/identity.js';
import type { Body } from './bodies.js';
import { sectionOf, type Section } from './section.js';

/** What its clip does to one instance of a body, in the body's space. Instances that are cut alike share it. */
export interface Opening {
  /** The regions that remove some of it. */
  regions: Region[];
  sections: Section[];
}

/**
 * A section lies this far into what is kept, as shares of the body's radius and of its distance from the origin.
 * So a face in the plane is removed, whichever way it was rounded, and a cap takes its place if there is a solid behind it.
 */
const INSET = [1e-5, 2e-7];

const WHOLE: Opening = { regions: [], sections: [] };
const sphere = newSphere();

const movedOut = ([a, b, c, d]: Plane, by: number): Plane => [a, b, c, d + by];

/** What removes parts of the section along one plane: the other regions, and all that its own region leaves alone. */
const trimsOf = (regions: Region[], own: number, plane: Plane, slack: number): Region[] =>
  regions.flatMap((region, k) =>
    k === own
      ? region.filter((other) => other !== plane).map((other) => [other.map((part) => -part)])
      : // Of two planes that lie in each other, the first gets the cap.
        [region.map((other) => movedOut(other, k < own ? slack : -slack))],
  );

/** Nothing where all of the instance is removed. Only cuts get caps, so without `atSides` axes give no sections. */
export function openingOf(body: Body, matrix: Matrices, atSides = false): Opening | undefined {
  const { clip } = body.parts[0].material;
  if (!clip) return WHOLE;
  const { bounds, connectivity } = body;
  boundingSphere(sphere, bounds, matrix, 0);
  const [x, y, z, radius] = sphere;
  if (clip.cube?.anchor && !keeps({ cube: clip.cube }, [x, y, z], matrix)) return;
  const reach = radius * (1 + 2 * INSET[0]);
  const near = regionsOf(clip).filter((region) =>
    region.every((plane) => heightOver(plane, sphere) > -reach),
  );
  if (!near.length) return WHOLE;
  if (near.some((region) => region.every((plane) => heightOver(plane, sphere) > reach))) return;

  const isCut = near.map((region) => !!clip.cuts?.regions.includes(region));
  const inset = radius * INSET[0] + Math.min(Math.hypot(x, y, z), FAR) * INSET[1];
  const inBody = (by: number): Region[] =>
    near.map((region) => region.map((plane) => normalized(planeBefore(movedOut(plane, by), matrix))));
  const regions = inBody(inset);
  // Rounding must not make the same cut of a body that turns with it a new one in every frame.
  const key = regions.map((region) =>
    region.map(([a, b, c, d]) => [a, b, c, d / bounds.radius].map((part) => Math.round(part / INSET[0]))),
  );
  const sectionsAlong = (region: Region, k: number): Section[] =>
    region.map((plane, j) =>
      shared(`section ${idOf(connectivity)} ${key.join(';')} ${k} ${j} ${isCut[k]}`, () =>
        sectionOf(body, plane, trimsOf(regions, k, plane, bounds.radius * INSET[0]), isCut[k]),
      ),
    );
  return {
    // With no cap to take its place, what lies in a plane is kept.
    regions: connectivity.winding ? regions : inBody(-inset),
    sections: regions.flatMap((region, k) => (isCut[k] || atSides ? sectionsAlong(region, k) : [])),
  };
}
