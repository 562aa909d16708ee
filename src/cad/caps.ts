import { squaredDistance } from 'gl-matrix/esm/vec3.js';
import { cappedWindings } from '../clipping/rims.js';
import { tagOf } from '../elements/element.js';
import { boundsOf } from '../math/bounds.js';
import { newSphere, type Sphere } from '../math/spheres.js';
import { fault } from '../problems/fault.js';
import { instanceMatrix } from '../scene/drawn-vertices.js';
import { byOrder } from '../scene/node.js';
import type { MeshNode } from '../scene/nodes.js';
import type { Scene } from '../scene/scene.js';
import { bodiesOf, type Body } from './bodies.js';
import { Cap, type CutFace } from './cap.js';
import { openingOf } from './opening.js';

/** In a scene. Most take a draw call each. */
const MAX_CAPS = 4000;
/** A cap is drawn two pixels before its plane, and so over the pixels that its solid keeps on the rim. */
const FIRST_LAYER = 17;
/** Where caps overlap, each hides the other's rim, which on a steep face reaches further. */
const SHARED_LAYER = 40;
const LAYER_STEP = 2;

/** It stops once it has found more than there is `room` for. */
function cutFacesOf(bodies: Body[], room: number): CutFace[] {
  const faces: CutFace[] = [];
  for (const body of bodies) {
    const { parts, connectivity } = body;
    for (const { geometry } of parts) cappedWindings.set(geometry, connectivity.winding);
    for (let instance = 0; instance < parts[0].range!.count && faces.length <= room; instance++)
      for (const section of openingOf(body, instanceMatrix(parts[0], instance))?.sections ?? [])
        for (const [part, positions] of section.caps)
          faces.push({ part: parts[part], instance, section, positions });
  }
  return faces;
}

/** For each sphere, those before it in the list that it overlaps. It sweeps along the axis on which they spread most. */
function earlierOverlaps(spheres: Sphere[]): number[][] {
  const { min, max } = boundsOf(spheres.flatMap(([x, y, z]) => [x, y, z]));
  const spreads = max.map((most, k) => most - min[k]);
  const axis = spreads.indexOf(Math.max(...spreads));
  const startOf = (k: number): number => spheres[k][axis] - spheres[k][3];
  const order = [...spheres.keys()]
    .filter((k) => Number.isFinite(startOf(k)))
    .sort((a, b) => startOf(a) - startOf(b));
  const found = spheres.map((): number[] => []);
  order.forEach((a, at) => {
    const end = spheres[a][axis] + spheres[a][3];
    for (let next = at + 1; next < order.length && startOf(order[next]) < end; next++) {
      const b = order[next];
      if (squaredDistance(spheres[a], spheres[b]) < (spheres[a][3] + spheres[b][3]) ** 2)
        found[Math.max(a, b)].push(Math.min(a, b));
    }
  });
  return found;
}

/** Where caps overlap, the smaller is on top, so that a solid within another shows. Of equal ones it is the later. */
function stack(caps: Cap[]): void {
  const placed = caps.flatMap(({ node, color }) =>
    node.primitives.map(({ range }) => {
      const sphere = newSphere();
      range!.batch.sphereOf(range!.start, sphere);
      return { range: range!, color, sphere, size: +sphere[3].toPrecision(3), layer: FIRST_LAYER };
    }),
  );
  placed.sort((a, b) => b.size - a.size || byOrder(a.range.mesh, b.range.mesh));
  const under = earlierOverlaps(placed.map(({ sphere }) => sphere)).map((list) => list.map((k) => placed[k]));
  for (const cap of under.flat()) cap.layer = SHARED_LAYER;
  placed.forEach((cap, k) => {
    for (const { layer, color } of under[k])
      cap.layer = Math.max(cap.layer, layer + (color === cap.color ? 0 : LAYER_STEP));
    cap.range.batch.setLayer(cap.range.start, cap.layer);
  });
}

/** Keeps the caps of one scene in step with its meshes. */
export class Caps {
  private byMesh = new Map<MeshNode, Cap[]>();
  private version = -1;

  constructor(private readonly scene: Scene) {}

  update(): void {
    const { scene, byMesh: before } = this;
    if (this.version === scene.meshVersion) return;
    this.byMesh = new Map();
    let room = MAX_CAPS;
    for (const mesh of this.cutMeshes()) {
      const { bodies, failure } = bodiesOf(mesh);
      const faces = cutFacesOf(bodies, room);
      const fits = faces.length <= room;
      scene.report(mesh, 'caps', fits ? failure : fault('limit', MAX_CAPS, 'caps'));
      const caps = (fits ? faces : []).map((face) => {
        const cap = before.get(mesh)?.pop() ?? new Cap(mesh);
        cap.show(face);
        return cap;
      });
      // They are taken from the end, and one that gets the same face again need not be built.
      this.byMesh.set(mesh, caps.reverse());
      room -= caps.length;
    }
    for (const [mesh, unused] of before) {
      if (!this.byMesh.has(mesh)) scene.report(mesh, 'caps');
      for (const cap of unused) cap.remove();
    }
    scene.update();
    scene.sort();
    stack([...this.byMesh.values()].flat());
    this.version = scene.meshVersion;
  }

  private cutMeshes(): Set<MeshNode> {
    const meshes = new Set<MeshNode>();
    for (const { material, ranges } of this.scene.batches.values())
      if (material.clip?.cuts) for (const { mesh } of ranges) meshes.add(tagOf(mesh)!.node as MeshNode);
    return meshes;
  }
}
