import type { Entry } from './entry.js';
import { didYouMean, shorten } from './phrases.js';
import { suggest } from './suggest.js';

/** Code and a compiler's log need more room than a value. */
const excerpt = (text: string): string => shorten(text, 240);

const SCENE_UNIFORMS =
  'modelMatrix viewMatrix projectionMatrix modelViewMatrix mvpMatrix normalMatrix invMatrix lightDirection lightPosition lightColor eyePosition centerPoint ambientColor time resolution'.split(
    ' ',
  );

const EXAMPLES: [RegExp, string][] = [
  [/mat4/, 'projection * view * model'],
  [/mat3$/, 'normal'],
  [/mat/, '1 0 0 1 …'],
  [/2/, '1 0'],
  [/3/, '1 0 0'],
  [/4/, '1 0 0 1'],
  [/./, '1'],
];

function compileHint(message: string, cause: string): string {
  if (cause === 'end') return ' The text ends too soon: look for a missing } or ;.';
  if (cause === 'semicolon') return ' The line before it may lack its ;.';
  if (/\bint\b/.test(message) && /float|vector/.test(message))
    return ' GLSL ES never turns an int into a float: write 1.0 for 1, or float(k).';
  return /undeclared/.test(message) ? ' Check its spelling, or declare it before this line.' : '';
}

export const shaders = {
  'shader-compile': {
    level: 'error',
    summary: 'A shader does not compile.',
    explain: (stage: string, line: number, code: string, message: string, cause: string) =>
      `Line ${line} of the ${stage} shader does not compile: \`${excerpt(code)}\` The compiler says: ${excerpt(cause === 'end' ? 'syntax error' : message.replace(/ \(or there is no acceptable conversion\)/, ''))}.${compileHint(message, cause)}`,
  },
  'shader-link': {
    level: 'error',
    summary: 'The vertex and fragment shaders do not fit together.',
    explain: (log: string) =>
      `The vertex and fragment shaders do not fit together: ${excerpt(log)} A varying or uniform that both use needs the same name and type in each.`,
  },
  'shader-main': {
    level: 'error',
    summary: 'A shader has no `main`.',
    explain: (stage: string) => `The ${stage} shader has no main function. Add void main() { … }.`,
  },
  'shader-empty': {
    level: 'error',
    summary: 'A `<gl-shader>` has no code.',
    explain: (hasText: boolean) =>
      `has no code${hasText ? ' that it can tell the stage of; the editor may have removed its <script> tags' : ''}. Put a <script type="x-shader/x-fragment"> or "x-shader/x-vertex" in it, or give fragment="#id" or a URL.`,
  },
  'shader-blank': {
    level: 'error',
    summary: 'The element or file that should hold a shader is empty.',
    explain: () => 'There is no text in it. Put the GLSL there, or remove this attribute.',
  },
  'unknown-source': {
    level: 'error',
    summary: 'No element has the id that a shader or texture names.',
    explain: (id: string, ids: string[]) =>
      `No element on the page has id="${id}".${didYouMean(id, ids, '#') || ' Give that id to the element that you mean; letter case matters.'}`,
  },
  'shader-attribute': {
    level: 'error',
    summary: 'A vertex shader reads an attribute that meshes do not have.',
    explain: (name: string) =>
      `Nothing gives the attribute "${name}" a value. A mesh has position, normal, color, uv (or texCoord) and tangent.${didYouMean(name.replace(/^a_?/, ''), ['position', 'normal', 'color', 'texCoord']) || ' Rename it, or make it a uniform.'}`,
  },
  'shader-varying': {
    level: 'error',
    summary: 'A fragment shader with no vertex shader reads an unknown varying.',
    explain: (name: string) =>
      `Nothing gives the varying "${name}" a value. With no vertex shader there are vPosition, vNormal, vColor and vTexCoord.${didYouMean(name, ['vPosition', 'vNormal', 'vColor', 'vTexCoord']) || ' Use one of those, or add a vertex shader.'}`,
  },
  'shader-uniform': {
    level: 'error',
    summary: 'A uniform has no value.',
    explain: (name: string, type: string, isReserved: boolean, attributes: string[]) => {
      const attribute = suggest(name, attributes);
      const example = `${isReserved ? 'uniform-' : ''}${name}="${EXAMPLES.find(([pattern]) => pattern.test(type))![1]}"`;
      return `Nothing gives the uniform ${type} "${name}" a value, so it is 0. Set it on the tag, as in ${example}.${attribute ? ` The tag has "${attribute}", which is spelled differently.` : didYouMean(name.replace(/^u_?/, ''), SCENE_UNIFORMS)}`;
    },
  },
  'shader-setting': {
    level: 'warning',
    summary: 'An attribute of `<gl-shader>` is the name of no uniform.',
    explain: (attribute: string, uniforms: string[]) =>
      `has the attribute "${attribute}", and its code has no uniform of that name.${didYouMean(attribute, [...uniforms, 'vertex', 'fragment']) || didYouMean(`u${attribute}`, uniforms) || ' Declare the uniform, or remove the attribute.'}`,
  },
  'shader-matrix': {
    level: 'error',
    summary: 'A matrix uniform is set to something that is not a product of known matrices.',
    explain: (name: string, text: string) =>
      `The value ${name}="${excerpt(text)}" is not a matrix. Use model, view, projection, modelView, mvp, normal and inv with *, transpose() and inverse(), or give its numbers.`,
  },
  'shader-array': {
    level: 'error',
    summary: 'An array uniform is set to a number of values that does not fit its type.',
    explain: (type: string, size: number, count: number) =>
      `Each ${type} of the array takes ${size} numbers, and there are ${count}. Give a multiple of ${size}.`,
  },
  'shader-sampler': {
    level: 'error',
    summary: 'A sampler has no texture.',
    explain: (name: string, usable: boolean) =>
      usable
        ? `The sampler "${name}" has no texture. Put <gl-texture name="${name}" src="…"> in the mesh.`
        : `The sampler "${name}" cannot be given a texture. Declare each one as a sampler2D of its own, not in an array.`,
  },
  'shader-texture-name': {
    level: 'warning',
    summary: "A texture's `name` is that of no sampler.",
    explain: (name: string, samplers: string[]) =>
      `has no sampler for <gl-texture name="${name}">, so that texture is taken in order.${didYouMean(name, samplers) || ' Give it the name of a sampler2D in the code.'}`,
  },
  'unknown-effect': {
    level: 'error',
    summary: '`effects` names an effect that does not exist.',
    explain: (word: string, names: string[]) =>
      `"${excerpt(word)}" is not an effect.${didYouMean(word, names)} There are ${names.join(', ')}; an amount goes in brackets, as in blur(2).`,
  },
} satisfies Record<string, Entry>;
