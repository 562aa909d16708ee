import { toLinear } from '../../math/color.js';
import { clamp } from '../../math/vectors.js';
import type { Batch } from '../../scene/batch.js';
import { idOf } from '../../scene/identity.js';
import { usesAlpha } from '../../scene/material.js';
import { vertexCount, type MeshData } from '../meshes/mesh-data.js';
import type { Piece } from '../meshes/pieces.js';

/** All that a piece's glTF material is made from. */
export interface Look {
  /** Equal where the materials are. */
  key: string;
  batch: Batch;
  /** One that has its other numbers. */
  instance: number;
  /** Linear, with alpha. */
  color: number[];
  isFaded: boolean;
}

/** `pbr` has its numbers in the room of `specular`. */
const LIGHTING = ['emissive', 'shininess', 'specular', 'size'] as const;
const WHITE = [1, 1, 1, 1];

function lookIn({ primitive, instance }: Piece, isPlain: boolean): Look {
  const { batch } = primitive.range!;
  const { instances, geometry, material } = batch;
  const own = instances.read('color', instance).map((part) => clamp(part));
  if (!usesAlpha(material)) own[3] = 1;
  const isFaded = own[3] < 1;
  const shown = isPlain ? WHITE : own;
  // Colours that a screen cannot tell apart share a material. A trail tapers, which glTF's lines cannot.
  const levels = shown.map((part) => Math.round(part * 255));
  const lighting = [...LIGHTING, ...material.ownFactors].map((field) => instances.read(field, instance));
  const key = `${idOf(batch)} ${levels} ${isFaded} ${geometry.isTrail || lighting}`;
  return { key, batch, instance, isFaded, color: shown.map((part, k) => (k < 3 ? toLinear(part) : part)) };
}

export const lookOf = (piece: Piece): Look => lookIn(piece, false);

/** For a piece whose colour is in its vertices. */
export const plainLookOf = (piece: Piece): Look => lookIn(piece, true);

/** With a look's colour multiplied into its vertices. */
export const tinted = (data: MeshData, { color }: Look): MeshData => ({
  ...data,
  colors: new Float32Array(vertexCount(data) * 4).map((_, at) => color[at % 4] * (data.colors?.[at] ?? 1)),
});
