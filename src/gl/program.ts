import type { Gl, Gpu, Resource } from './gpu.js';

interface Uniform {
  location: WebGLUniformLocation;
  type: number;
  /** The name of the call that sets it, if it holds floats. */
  setter: `uniform${1 | 2 | 3 | 4}fv` | `uniformMatrix${2 | 3 | 4}fv`;
  /** The texture unit of a sampler. */
  unit?: number;
}

export interface ProgramSource {
  vertex: string;
  fragment: string;
  /** Attribute locations by name. */
  attributes: Record<string, number>;
}

const FLOAT_VEC2 = 0x8b50;
const FLOAT_MAT2 = 0x8b5a;
const SAMPLER_2D = 0x8b5e;

/** As many as a shader's uniforms can hold. */
const floats = new Float32Array(16384);

const COMPLETION_STATUS = 0x91b1;

const setterOf = (type: number): Uniform['setter'] =>
  type >= FLOAT_MAT2
    ? `uniformMatrix${(type - FLOAT_MAT2 + 2) as 2}fv`
    : `uniform${Math.max(1, type - FLOAT_VEC2 + 2) as 1}fv`;

/**
 * A pair of shaders. It links in the background, and has no uniforms until `finish` has succeeded.
 * Setting a uniform that it does not use does nothing.
 */
export class Program implements Resource {
  readonly lasting = true;
  readonly handle: WebGLProgram;
  readonly uniforms = new Map<string, Uniform>();
  /** The logs of the vertex shader, the fragment shader and the linker, where it failed. */
  logs?: string[];
  /** Its shaders, until it is finished. */
  linking?: WebGLShader[];

  private readonly gl: Gl;
  private readonly held: Record<string, object> = {};

  constructor(
    private readonly gpu: Gpu,
    { vertex, fragment, attributes }: ProgramSource,
  ) {
    const gl = (this.gl = gpu.gl);
    const handle = (this.handle = gl.createProgram());
    this.linking = [vertex, fragment].map((source, index) => {
      const shader = gl.createShader(index ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER)!;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(handle, shader);
      return shader;
    });
    for (const name in attributes) gl.bindAttribLocation(handle, attributes[name], name);
    gl.linkProgram(handle);
  }

  /** Whether `finish` would stall the page. A browser that cannot tell never says so. */
  get isBusy(): boolean {
    const { gl, gpu, linking, handle } = this;
    return !!linking && gpu.linksInParallel && gl.getProgramParameter(handle, COMPLETION_STATUS) === false;
  }

  /** Waits for the link, and reads its result. */
  finish(): void {
    const { gl, handle, linking } = this;
    if (gl.getProgramParameter(handle, gl.LINK_STATUS)) {
      let units = 0;
      this.use();
      for (let k = gl.getProgramParameter(handle, gl.ACTIVE_UNIFORMS); k--;) {
        const { name, type } = gl.getActiveUniform(handle, k)!;
        const uniform: Uniform = {
          location: gl.getUniformLocation(handle, name)!,
          type,
          setter: setterOf(type),
        };
        if (type >= SAMPLER_2D && !isMatrixOrUnsigned(type))
          gl.uniform1i(uniform.location, (uniform.unit = units++));
        this.uniforms.set(name.replace(/\[0]$/, ''), uniform);
      }
    } else
      this.logs = [...linking!.map((shader) => gl.getShaderInfoLog(shader)!), gl.getProgramInfoLog(handle)!];
    this.deleteShaders();
  }

  use(): void {
    if (this.gpu.changes('program', this)) this.gl.useProgram(this.handle);
  }

  /** Says whether a group of uniforms must be set from this object, and remembers that it will be. */
  lacks(group: string, origin: object): boolean {
    if (this.held[group] === origin) return false;
    this.held[group] = origin;
    return true;
  }

  /** Sets a float, vector, square matrix, or an array of them. */
  set(name: string, value: ArrayLike<number>): void {
    const uniform = this.uniforms.get(name);
    if (!uniform || !value.length) return;
    const { location, type, setter } = uniform;
    // WebGL takes any other kind of list number by number, which is several times slower.
    floats.set(value);
    if (type >= FLOAT_MAT2) this.gl[setter as 'uniformMatrix4fv'](location, false, floats, 0, value.length);
    else this.gl[setter as 'uniform4fv'](location, floats, 0, value.length);
  }

  setTexture(
    name: string,
    texture: WebGLTexture | null,
    sampler: WebGLSampler | null = null,
    target: number = this.gl.TEXTURE_2D,
  ): void {
    const { gl, gpu } = this;
    const unit = this.uniforms.get(name)?.unit;
    if (unit === undefined) return;
    const bound = (gpu.units[unit] ??= {});
    if (bound.sampler !== sampler) gl.bindSampler(unit, (bound.sampler = sampler));
    // Null may be meant for another target.
    if (texture && bound.texture === texture) return;
    bound.texture = texture;
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(target, texture);
  }

  dispose(): void {
    if (this.gpu.changes('program', undefined)) this.gl.useProgram(null);
    this.gl.deleteProgram(this.handle);
    this.deleteShaders();
  }

  private deleteShaders(): void {
    this.linking?.forEach((shader) => this.gl.deleteShader(shader));
    this.linking = undefined;
  }
}

/** The program for a key. If it is still linking, the frame is incomplete, unless it only asks `ahead` of need. */
export function useProgram(gpu: Gpu, key: string, source: () => ProgramSource, ahead?: boolean): Program {
  const program = gpu.use(key, () => new Program(gpu, source()));
  if (program.linking && !ahead) gpu.awaited.add(program);
  return program;
}

/** The types that lie among the samplers' numbers and are none: non-square matrices and unsigned vectors. */
const isMatrixOrUnsigned = (type: number): boolean =>
  (type >= 0x8b65 && type <= 0x8b6a) || (type >= 0x8dc6 && type <= 0x8dc8);
