import type { Geometry } from '../geometry/geometry.js';
import { GpuBuffer } from '../gl/buffer.js';
import type { Gl, Gpu, Resource } from '../gl/gpu.js';
import type { Column } from '../scene/batch.js';

/** Each array of a geometry, in the order of their locations, with its numbers a vertex. */
const ARRAYS = [
  ['positions', 3],
  ['normals', 3],
  ['uvs', 2],
  ['colors', 4],
  ['uvs2', 2],
  ['tangents', 4],
  ['joints', 4],
  ['weights', 4],
] as const;

const FIRST_ROW_LOCATION = 8;

export const LOCATIONS = {
  aPosition: 0,
  aNormal: 1,
  aUv: 2,
  aVertexColor: 3,
  aUv2: 4,
  aTangent: 5,
  aJoints: 6,
  aWeights: 7,
  aModel: 8,
  aColor: 12,
  aEmissive: 13,
  aSpecular: 14,
};

/** The matrices and looks of a batch, or of rows gathered for one pass. */
export interface RowColumns {
  placed: Column;
  looks: Column;
}

class RowBuffers implements Resource {
  readonly buffers: GpuBuffer[];

  constructor(gl: Gl) {
    this.buffers = [new GpuBuffer(gl), new GpuBuffer(gl)];
  }

  dispose(): void {
    for (const buffer of this.buffers) buffer.dispose();
  }
}

/** A geometry's buffers and vertex array, which is pointed at whichever rows are drawn with it. */
class VertexArray implements Resource {
  private readonly handle: WebGLVertexArrayObject;
  private readonly buffers: Record<string, GpuBuffer> = {};
  private version: number | undefined = -1;
  private rows?: RowBuffers;
  private firstRow = 0;

  constructor(
    private readonly gl: Gl,
    private readonly geometry: Geometry,
  ) {
    this.handle = gl.createVertexArray();
  }

  bind(rows: RowBuffers, firstRow: number): void {
    const { gl, geometry, buffers } = this;
    gl.bindVertexArray(this.handle);
    if (this.version !== geometry.version) {
      this.version = geometry.version;
      ARRAYS.forEach(([name, size], location) => {
        const data = geometry[name];
        if (!data) return;
        (buffers[name] ??= new GpuBuffer(gl)).write(data);
        gl.enableVertexAttribArray(location);
        const bytes = data instanceof Uint8Array;
        gl.vertexAttribPointer(location, size, bytes ? gl.UNSIGNED_BYTE : gl.FLOAT, bytes, 0, 0);
      });
      if (geometry.indices && !buffers.indices)
        (buffers.indices = new GpuBuffer(gl, gl.ELEMENT_ARRAY_BUFFER)).write(geometry.indices);
    }
    if (rows === this.rows && firstRow === this.firstRow) return;
    let location = FIRST_ROW_LOCATION;
    rows.buffers.forEach((buffer, index) => {
      const vectors = index ? 3 : 4;
      buffer.bind();
      for (let k = 0; k < vectors; k++, location++) {
        gl.vertexAttribPointer(location, 4, gl.FLOAT, false, vectors * 16, (firstRow * vectors + k) * 16);
        if (this.rows) continue;
        gl.enableVertexAttribArray(location);
        gl.vertexAttribDivisor(location, 1);
      }
    });
    this.rows = rows;
    this.firstRow = firstRow;
  }

  dispose(): void {
    this.gl.deleteVertexArray(this.handle);
    for (const name in this.buffers) this.buffers[name].dispose();
  }
}

const makeRowBuffers = ({ gl }: Gpu): RowBuffers => new RowBuffers(gl);
const makeVertexArray = ({ gl }: Gpu, geometry: Geometry): VertexArray => new VertexArray(gl, geometry);

function upload(buffer: GpuBuffer, column: Column): void {
  buffer.write(column.data, column.staleFrom, column.staleTo);
  column.staleFrom = Infinity;
  column.staleTo = 0;
}

/** Uploads what changed, and binds a geometry with rows from `firstRow` on. */
export function bindVertices(gpu: Gpu, geometry: Geometry, columns: RowColumns, firstRow: number): void {
  const rows = gpu.use(columns, makeRowBuffers);
  upload(rows.buffers[0], columns.placed);
  upload(rows.buffers[1], columns.looks);
  gpu.use(geometry.original ?? geometry, makeVertexArray).bind(rows, firstRow);
}
