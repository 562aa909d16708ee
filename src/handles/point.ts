import { dot, length } from 'gl-matrix/esm/vec3.js';
import type { VectorInput } from '../elements/attribute.js';
import { askedPoint, type GlHandle } from '../elements/tags/handle.js';
import type { GlMesh } from '../elements/tags/mesh.js';
import { inverse } from '../math/inverse.js';
import { product, transformPoint, type Matrix } from '../math/matrices.js';
import { instanceMatrix } from '../scene/drawn-vertices.js';
import { memo } from '../scene/memo.js';
import { numbers } from '../scene/read.js';
import { worldMatrix } from '../scene/transform.js';
import { fireFormEvent } from '../widgets/dom.js';
import { ALL_AXES, Freedom } from './freedom.js';
import { spaceOf, type Sight } from './sight.js';
import { solvedOf, Track } from './track.js';

const knownTracks = memo<Track>();
const knownLandings = memo<number[] | undefined>();

/** The axis that an equation is solved for, or else the one of a space that points most nearly up. */
function heightAxis(mesh: GlMesh, space: Matrix): number {
  if (mesh.node.values.equation) return solvedOf(mesh.node)?.axis ?? 2;
  const up = numbers(mesh.driver!.root, 'up');
  const rises = ALL_AXES.map((axis) => {
    const way = space.subarray(axis * 4, axis * 4 + 3);
    return Math.abs(dot(way, up)) / length(way);
  });
  return rises.indexOf(Math.max(...rises));
}

/** Where a handle is: at its `value`, as far as its bounds and its mesh allow. */
export class HandlePoint {
  /** What `on` names. */
  mesh?: GlMesh;
  /** The `value`, the mesh's matrix when that was set, and the mesh. The point moves with the mesh from then on. */
  private anchor?: { value: unknown; matrix: Matrix; mesh: GlMesh };

  /** A framework sets the property, and writes no attribute. */
  private readonly firstValue: VectorInput;

  constructor(readonly tag: GlHandle) {
    this.firstValue = tag.value;
  }

  get now(): number[] {
    return this.tag.point!;
  }

  /** Where the reader may take it. */
  get freedom(): Freedom {
    return new Freedom(this.tag.node, 'shownRanges');
  }

  /** The axes that the reader sets. On a graph, the rest follow from them. */
  get axes(): number[] {
    const { axes } = this.freedom;
    const onTrack = axes.filter((axis) => this.track?.axes.includes(axis));
    return onTrack.length ? onTrack : axes;
  }

  get track(): Track | undefined {
    const { mesh, tag } = this;
    const parts = mesh?.node.primitives;
    const space = spaceOf(tag.node);
    const fromWorld = inverse(space);
    if (!parts?.length || !fromWorld || mesh!.driver !== tag.driver) return;
    const state = parts.flatMap((part) => [
      part.posed ? tag.driver!.scene.meshVersion : part.geometry.version,
      ...instanceMatrix(part, 0),
    ]);
    return knownTracks(
      this,
      [parts, ...space, ...state],
      () => new Track(mesh!.node, fromWorld, heightAxis(mesh!, space)),
    );
  }

  /** Works its point out anew. That never starts from the last one, so it does not creep while a mesh changes. */
  settle(): number[] {
    const { track } = this;
    const freedom = new Freedom(this.tag.node, 'ranges');
    const asked = freedom.bound(askedPoint(this.tag.node));
    if (!track) return asked;
    const carried = freedom.bound(this.carry(asked));
    return knownLandings(this, [track, ...carried], () => track.land(carried)) ?? asked;
  }

  /** Takes it toward a point for the reader, changing only these axes. Returns whether it has moved. */
  moveTo(goal: number[], sight: Sight, axes = this.axes): boolean {
    const { now, freedom, track } = this;
    // Finer digits than the reader can aim at would only be noise.
    const grains = sight.pixelSizes(now).map((size) => 10 ** Math.floor(Math.log10(size)));
    const asked = now.map((part, k) => (axes.includes(k) ? freedom.snap(goal[k], k, grains[k]) : part));
    if (!asked.every(Number.isFinite)) return false;
    const point = track?.land(asked) ?? asked;
    const isAllowed = !track || freedom.holds(point, track.axes);
    if (`${point}` === `${now}` || !isAllowed || !sight.shows(point)) return false;
    return this.set(point);
  }

  /** Takes it back to where the page put it. Returns whether it has moved. */
  goHome(): boolean {
    return this.set(this.tag.getAttribute('value') ?? this.firstValue);
  }

  private set(value: VectorInput): boolean {
    const { tag, now } = this;
    this.anchor = undefined;
    tag.value = value;
    if (tag.point === now) return false;
    fireFormEvent(tag, 'input');
    return true;
  }

  /** Moves a point as the mesh has moved since the point was set. */
  private carry(point: number[]): number[] {
    const { tag, anchor } = this;
    const mesh = this.mesh!;
    const matrix = product(inverse(spaceOf(tag.node))!, worldMatrix(mesh.node));
    const { value } = tag.node.values;
    // Until the first picture, the mesh may not have all its inputs.
    const back =
      anchor?.value === value &&
      anchor.mesh === mesh &&
      tag.driver!.viewport.started &&
      inverse(anchor.matrix);
    if (!back) this.anchor = { value, matrix, mesh };
    const isStill =
      !back || value.uses || matrix.every((part, k) => Math.abs(part - anchor.matrix[k]) < 1e-12);
    return isStill ? point : transformPoint(product(matrix, back), point);
  }
}
