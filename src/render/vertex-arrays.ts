import type { Geometry } from '../geometry/geometry.js';
import { GpuBuffer } from '../gl/buffer.js';
import type { Gl, Gpu, Resource } from '../gl/gpu.js';
import { MATERIAL_FIELDS, type AttributeBuffer, type InstanceBuffer } from '../scene/instance-buffer.js';

/** Each array of a geometry, with its location and its numbers a vertex. */
const ARRAYS = [
  ['positions', 0, 3],
  ['normals', 1, 3],
  ['uvs', 2, 2],
  ['colors', 3, 4],
  ['uvs2', 4, 2],
  // All sixteen locations are taken, and a ribbon has no second coordinates.
  ['onward', 4, 3],
  ['tangents', 5, 4],
  ['joints', 6, 4],
  ['weights', 7, 4],
] as const;

const FIRST_INSTANCE_LOCATION = 8;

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
  aMaterial0: 12,
  aMaterial1: 13,
  aMaterial2: 14,
  aMaterial3: 15,
};

/** Declares the attributes. Each field of the material data gets a name: `aColor`, `aEmissive`, `aSize` and so on. */
export const VERTEX_INPUTS =
  /* glsl */ `
    in vec3 aPosition, aNormal, aUv2;
    in vec2 aUv;
    in vec4 aTangent, aVertexColor, aMaterial0, aMaterial1, aMaterial2, aMaterial3;
    in mat4 aModel;` +
  Object.entries(MATERIAL_FIELDS)
    .map(([name, [offset, size]]) => {
      const parts = 'xyzw'.slice(offset % 4, (offset % 4) + size);
      return `\n#define a${name[0].toUpperCase() + name.slice(1)} aMaterial${offset >> 2}.${parts}\n`;
    })
    .join('');

/** An `InstanceBuffer` on the GPU. */
class GpuInstances implements Resource {
  private readonly buffers: [AttributeBuffer, GpuBuffer][];

  constructor(
    private readonly gl: Gl,
    { matrices, materialData }: InstanceBuffer,
  ) {
    this.buffers = [matrices, materialData].map((attribute) => [attribute, new GpuBuffer(gl)]);
  }

  upload(): void {
    for (const [attribute, buffer] of this.buffers) {
      buffer.write(attribute.data, attribute.dirtyFrom, attribute.dirtyTo);
      attribute.markClean();
    }
  }

  /** Points the bound vertex array at the instances from `first` on. */
  point(first: number, isFirstTime: boolean): void {
    const { gl } = this;
    let location = FIRST_INSTANCE_LOCATION;
    for (const [{ size }, buffer] of this.buffers) {
      buffer.bind();
      for (let offset = 0; offset < size; offset += 4, location++) {
        gl.vertexAttribPointer(location, 4, gl.FLOAT, false, size * 4, (first * size + offset) * 4);
        if (!isFirstTime) continue;
        gl.enableVertexAttribArray(location);
        gl.vertexAttribDivisor(location, 1);
      }
    }
  }

  dispose(): void {
    for (const [, buffer] of this.buffers) buffer.dispose();
  }
}

/** A geometry's buffers and vertex array, which is pointed at whichever instances are drawn with it. */
class VertexArray implements Resource {
  private readonly handle: WebGLVertexArrayObject;
  private readonly buffers: Record<string, GpuBuffer> = {};
  private version: number | undefined = -1;
  private instances?: GpuInstances;
  private first = 0;

  constructor(
    private readonly gl: Gl,
    private readonly geometry: Geometry,
  ) {
    this.handle = gl.createVertexArray();
  }

  bind(instances: GpuInstances, first: number): void {
    const { gl, geometry, buffers } = this;
    gl.bindVertexArray(this.handle);
    if (this.version !== geometry.version) {
      this.version = geometry.version;
      ARRAYS.forEach(([name, location, size]) => {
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
    if (instances === this.instances && first === this.first) return;
    instances.point(first, !this.instances);
    this.instances = instances;
    this.first = first;
  }

  dispose(): void {
    this.gl.deleteVertexArray(this.handle);
    for (const name in this.buffers) this.buffers[name].dispose();
  }
}

const makeInstances = ({ gl }: Gpu, instances: InstanceBuffer): GpuInstances =>
  new GpuInstances(gl, instances);
const makeVertexArray = ({ gl }: Gpu, geometry: Geometry): VertexArray => new VertexArray(gl, geometry);

/** Uploads what changed, and binds a geometry with the instances from `first` on. */
export function bindVertices(gpu: Gpu, geometry: Geometry, instances: InstanceBuffer, first: number): void {
  const uploaded = gpu.use(instances, makeInstances);
  uploaded.upload();
  gpu.use(geometry.original ?? geometry, makeVertexArray).bind(uploaded, first);
}
