import type { Gl } from '../gl/gpu.js';
import type { Program } from '../gl/program.js';
import { color, numberList, toggle, vector } from '../values/kinds.js';
import type { Kind } from '../values/parse.js';
import { transformList } from '../values/transform.js';
import type { Numeric } from '../values/value.js';
import { unprefixed } from './glsl.js';

/** A uniform that the linked program uses. */
export interface ActiveUniform {
  /** As the author spelled it, such as `light.color`. */
  name: string;
  /** As the program knows it. */
  key: string;
  /** Such as `vec3`. */
  type: string;
  /** How many numbers one of that type has; 0 for a sampler. */
  size: number;
  /** The length of an array. */
  length?: number;
  upload(numbers: number[]): void;
}

type Setter = (location: WebGLUniformLocation, ...rest: unknown[]) => void;

/** For each GL type: its GLSL name, how many numbers it has, and the function that sets it. */
function typesOf(gl: Gl): Map<number, [string, number, string]> {
  const types = new Map<number, [string, number, string]>();
  const add = (constant: string, name: string, size: number, setter: string): unknown =>
    types.set(gl[constant as 'FLOAT'], [name, size, setter]);
  for (const [constant, scalar, letter, suffix] of [
    ['FLOAT', 'float', '', 'f'],
    ['INT', 'int', 'i', 'i'],
    ['UNSIGNED_INT', 'uint', 'u', 'ui'],
    ['BOOL', 'bool', 'b', 'f'],
  ]) {
    add(constant, scalar, 1, `uniform1${suffix}v`);
    for (const size of [2, 3, 4])
      add(`${constant}_VEC${size}`, `${letter}vec${size}`, size, `uniform${size}${suffix}v`);
  }
  for (const columns of [2, 3, 4])
    for (const rows of [2, 3, 4]) {
      const shape = columns === rows ? columns : `${columns}x${rows}`;
      add(`FLOAT_MAT${shape}`, `mat${shape}`, columns * rows, `uniformMatrix${shape}fv`);
    }
  add('SAMPLER_2D', 'sampler2D', 0, '');
  return types;
}

/** A program serves many tags, whose uniforms mostly agree, so only numbers that differ from the last are sent. */
function uploaderFor(
  type: string,
  length: number,
  send: (all: ArrayLike<number>) => void,
): ActiveUniform['upload'] {
  const isWhole = /^[iu]/.test(type);
  // A new program holds zeros.
  const held = new (!isWhole ? Float32Array : type[0] === 'u' ? Uint32Array : Int32Array)(length);
  return (numbers) => {
    let differs = false;
    for (let at = 0; at < length; at++) {
      const last = held[at];
      // What is missing is 0, but for the fourth number of a point or colour.
      const number = numbers[at] ?? +(type === 'vec4' && at === 3);
      held[at] = isWhole ? Math.round(number) : number;
      differs ||= !Object.is(held[at], last);
    }
    if (differs) send(held);
  };
}

const known = new WeakMap<Program, ActiveUniform[]>();

export function activeUniforms(gl: Gl, program: Program): ActiveUniform[] {
  if (known.has(program)) return known.get(program)!;
  const types = typesOf(gl);
  const found: ActiveUniform[] = [];
  for (let k = gl.getProgramParameter(program.handle, gl.ACTIVE_UNIFORMS); k-- > 0;) {
    const info = gl.getActiveUniform(program.handle, k)!;
    const key = info.name.replace(/\[0]$/, '');
    // The author's names of this form have a prefix, so these are ours.
    if (/^(gls|u)[A-Z]/.test(key)) continue;
    const [type, size, setter] = types.get(info.type) ?? ['sampler', 0, ''];
    const location = gl.getUniformLocation(program.handle, info.name)!;
    const set = gl[setter as 'uniform1fv'] as Setter;
    const isMatrix = type.startsWith('mat');
    const upload = uploaderFor(type, size * info.size, (all) =>
      isMatrix ? set.call(gl, location, false, all) : set.call(gl, location, all),
    );
    found.push({
      name: unprefixed(key),
      key,
      type,
      size,
      length: key === info.name ? undefined : info.size,
      upload,
    });
  }
  known.set(program, found);
  return found;
}

/** Reads text as one kind or else as another. Where both fail, the second's fault is told if the text is `likeSecond`. */
const either = (first: Kind<Numeric>, second: Kind<Numeric>, likeSecond: RegExp): Kind<Numeric> => ({
  read(text, names) {
    try {
      return first.read(text, names);
    } catch (thrown) {
      try {
        return second.read(text, names);
      } catch (other) {
        throw likeSecond.test(text) ? other : thrown;
      }
    }
  },
});

const COLOR_LIKE = /#|rgb|hsl/i;
const SPECIAL_KINDS = new Map([
  ['vec3', either(vector(3), color, COLOR_LIKE)],
  ['vec4', either(vector(3, 4), color, COLOR_LIKE)],
  ['mat4', either(vector(16), transformList as Kind<Numeric>, /translate|scale|rotate|matrix/i)],
  ['bool', either({ read: (text, names) => [+toggle.read(text, names)] }, vector(1), /\W/)],
]);

/** How the attribute that sets a uniform is read. */
export const kindFor = ({
  type,
  size,
  length,
}: Pick<ActiveUniform, 'type' | 'size' | 'length'>): Kind<Numeric> =>
  length ? numberList : (SPECIAL_KINDS.get(type) ?? vector(size));
