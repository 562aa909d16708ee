import { fault, type Fault } from '../problems/fault.js';
import { alphaOf, type Alpha } from './alpha.js';
import { FRAG_COLOR, StageCode, type Variable } from './glsl.js';
import {
  attributeValue,
  COLOR,
  isMatrixExpression,
  isMeshColor,
  matrixExpression,
  matrixValue,
  POSITION,
  UV,
  varyingValue,
} from './names.js';
import { differsByInstance } from './per-instance.js';

/** All that a `<gl-shader>` says. */
export interface Authored {
  vertex?: string;
  fragment?: string;
  isEffect: boolean;
  /** The text of its other attributes, by lower-case name. */
  settings: Map<string, string>;
  /** The names that the copies of its mesh give to those. */
  copyNames?: string[];
}

/** Equal where the programs are. The rest of a uniform's value is no part of the code. */
export const codeKeyOf = ({ vertex, fragment, isEffect, settings, copyNames }: Authored): string =>
  JSON.stringify([
    vertex,
    fragment,
    isEffect,
    [...settings].map(([name, text]) => [
      name,
      isMatrixExpression(text) && text,
      differsByInstance(text, copyNames),
    ]),
  ]);

/** A variable that our code fills in before the author's `main` runs. */
export interface Wire {
  type: string;
  name: string;
  /** GLSL for its value. */
  value: string;
}

/** One stage with what we supply to it. */
export interface WiredStage {
  stage: StageCode;
  /** Declarations that go in front, in the author's spelling. */
  head: string[];
  wires: Wire[];
}

export interface Wiring {
  vertex: WiredStage;
  fragment: WiredStage;
  /** The uniforms that the author declared, in order. */
  uniforms: Variable[];
  /** The variable that the fragment shader writes its colour to. */
  output: Pick<Variable, 'name' | 'type'>;
  alpha: Alpha;
  /** The uniforms whose values differ from instance to instance, in the order of their table. */
  perInstance: Variable[];
  faults: Fault[];
}

/** The attribute that sets a uniform, if there is one. */
export const settingFor = (settings: Map<string, string>, uniform: string): string | undefined =>
  ['uniform-', ''].map((start) => start + uniform.toLowerCase()).find((name) => settings.has(name));

/** three.js declares these for its authors. Its normal matrix is that of view · model. */
const THREE_JS = [
  'in vec3 position',
  'in vec3 normal',
  'in vec2 uv',
  'in vec3 color',
  'uniform mat4 modelMatrix',
  'uniform mat4 viewMatrix',
  'uniform mat4 projectionMatrix',
  'uniform mat4 modelViewMatrix',
  'uniform mat3 normalMatrix',
  'uniform vec3 cameraPosition',
];
const SUPPLIED = [
  'in vec3 vPosition',
  'in vec3 vNormal',
  'in vec4 vColor',
  'in vec2 vTexCoord',
  'in vec2 vUv',
];

/** Declares those of these variables that the code uses undeclared. Returns their names. */
function declareAssumed({ stage, head }: WiredStage, declarations: string[]): string[] {
  return declarations.flatMap((declaration) => {
    const [storage, type, name] = declaration.split(' ') as [Variable['storage'], string, string];
    if (!stage.assumes(name)) return [];
    stage.variables.push({ storage, type, name, array: '', used: true });
    head.push(`${declaration};`);
    return name;
  });
}

/** With no fragment shader, the surface is unlit: the vertex shader's colour or the mesh's, times its texture. */
function plainFragment(vertex: StageCode, textured: boolean): string {
  const [color, uv] = [COLOR, UV].map((meaning) =>
    vertex.variables.find(
      ({ storage, type, name }) => storage === 'out' && /^vec/.test(type) && varyingValue(name) === meaning,
    ),
  );
  const mapped = textured && uv;
  const tint = !color ? 'meshColor' : color.type === 'vec4' ? color.name : `vec4(${color.name}, 1)`;
  return `${color ? `in ${color.type} ${color.name};` : 'uniform vec4 meshColor;'}
    ${mapped ? `in ${uv.type} ${uv.name}; uniform sampler2D meshTexture;` : ''}
    void main() { gl_FragColor = ${tint}${mapped ? ` * texture(meshTexture, ${uv.name}.xy)` : ''}; }`;
}

const wired = (text: string, isVertex: boolean): WiredStage => ({
  stage: new StageCode(text, isVertex),
  head: [],
  wires: [],
});

/** Swaps the author's declaration for one of ours. */
function redeclare({ stage, head }: WiredStage, { type, name }: Wiring['output'], storage = ''): void {
  stage.undeclare(new Set([name]));
  const assumed = head.findIndex((line) => line.endsWith(` ${name};`));
  head.splice(assumed < 0 ? head.length : assumed, 1, `${storage} ${type} ${name};`);
}

function supply(to: WiredStage, { type, name }: Variable, value: string, storage?: string): void {
  redeclare(to, { type, name }, storage);
  to.wires.push({ type, name, value });
}

const inputsOf = ({ stage }: WiredStage): Variable[] =>
  stage.variables.filter(({ storage, used }) => storage === 'in' && used);

/** Gives the vertex shader's attributes their values. */
function wireAttributes(vertex: WiredStage, faults: Fault[]): void {
  const { stage } = vertex;
  const strangers = inputsOf(vertex).filter(({ name }) => !attributeValue(name));
  // A local variable of that name says nothing about where the position comes from.
  const placed = inputsOf(vertex).some(
    ({ name }) => attributeValue(name) === POSITION && !new RegExp(`vec\\d\\s+${name}\\s*=`).test(stage.code),
  );
  const position = !placed && strangers.find(({ location }) => strangers.length === 1 || location === 0);
  for (const variable of stage.variables.filter(({ storage }) => storage === 'in')) {
    const value = variable === position ? POSITION : attributeValue(variable.name);
    if (!value && variable.used) faults.push(fault('shader-attribute', variable.name));
    supply(vertex, variable, value ?? 'vec4(0, 0, 0, 1)');
  }
}

/** Has the vertex shader that was left out write what the fragment shader reads. */
function wireVaryings(vertex: WiredStage, fragment: WiredStage, faults: Fault[]): void {
  for (const variable of inputsOf(fragment)) {
    const value = varyingValue(variable.name);
    if (!value) faults.push(fault('shader-varying', variable.name));
    supply(vertex, variable, value ?? 'vec4(0)', 'out');
  }
}

/**
 * GLSL for a uniform that cannot stay one, since its value differs from instance to instance or is a product of
 * matrices. Working it out in the shader keeps all instances in one draw call.
 */
function uniformValue(
  variable: Variable,
  { settings, isEffect, copyNames }: Authored,
  { perInstance, faults }: Pick<Wiring, 'perInstance' | 'faults'>,
): string | undefined {
  const { type, name, array } = variable;
  const setting = settings.get(settingFor(settings, name)!);
  if (array) return;
  if (/^mat[34]$/.test(type)) {
    if (setting === undefined) return matrixValue(name);
    if (!isMatrixExpression(setting)) return;
    const expression = matrixExpression(setting);
    if (!expression) faults.push(fault('shader-matrix', name, setting));
    return expression ?? 'mat4(1)';
  }
  if (setting === undefined) return /^vec[34]$/.test(type) && isMeshColor(name) ? 'aColor' : undefined;
  if (isEffect || !/^(float|u?int|bool|[iub]?vec\d)$/.test(type) || !differsByInstance(setting, copyNames))
    return;
  if (!perInstance.some((known) => known.name === name)) perInstance.push(variable);
  const value = `glsOfInstance(${perInstance.findIndex((known) => known.name === name)})`;
  return /^[iu]/.test(type) ? `round(${value})` : value;
}

const uniformsOf = ({ stage }: WiredStage): Variable[] =>
  stage.variables.filter(({ storage }) => storage === 'uniform');

/** Only the vertex shader has an instance's attributes, so it passes on what the fragment shader needs of them. */
function supplyFragment(vertex: WiredStage, fragment: WiredStage, variable: Variable, value: string): void {
  if (!variable.used || !/aModel|aColor/.test(value))
    return supply(fragment, variable, variable.used ? value : '0');
  const carrier = { ...variable, name: `glsCarried${fragment.wires.length}` };
  supply(vertex, carrier, value, 'out');
  redeclare(fragment, carrier, 'in');
  supply(fragment, variable, carrier.name);
}

function alphaFor(vertex: WiredStage, fragment: WiredStage, output: string): Alpha {
  const holdsColor = (name: string): boolean =>
    vertex.wires.some((wire) => wire.name === name && (wire.value === COLOR || wire.value === 'aColor'));
  const carriesColor = (name: string): boolean =>
    inputsOf(fragment).some((input) => input.name === name)
      ? holdsColor(name) || alphaOf(vertex.stage, name, holdsColor) !== 'any'
      : fragment.wires.some((wire) => wire.name === name && holdsColor(wire.value));
  return alphaOf(fragment.stage, output, carriesColor);
}

/** Decides where each of the author's inputs comes from. */
export function wire(authored: Authored, textured: boolean): Wiring {
  const found: Pick<Wiring, 'perInstance' | 'faults'> = { perInstance: [], faults: [] };
  const vertex = wired(authored.vertex ?? 'void main() { gl_Position = glsPlace(); }', true);
  const fragment = wired(authored.fragment ?? plainFragment(vertex.stage, textured), false);
  const assumed = [
    ...declareAssumed(vertex, THREE_JS),
    ...declareAssumed(fragment, [...THREE_JS.slice(4), ...(authored.vertex ? [] : SUPPLIED)]),
  ];
  wireAttributes(vertex, found.faults);
  if (!authored.vertex) wireVaryings(vertex, fragment, found.faults);
  for (const stage of [vertex, fragment])
    for (const variable of uniformsOf(stage)) {
      const { name } = variable;
      const inViewSpace =
        name === 'normalMatrix' && assumed.includes(name) && !settingFor(authored.settings, name);
      const value = inViewSpace ? 'glsNormalMatrix(glsView*aModel)' : uniformValue(variable, authored, found);
      if (value && stage === vertex) supply(vertex, variable, value);
      else if (value) supplyFragment(vertex, fragment, variable, value);
    }

  const outputs = fragment.stage.variables.filter(({ storage }) => storage === 'out');
  const output = outputs[0] ?? { type: 'vec4', name: FRAG_COLOR };
  for (const variable of new Set([output, ...outputs])) redeclare(fragment, variable);
  // Shadertoy calls this function itself, and ignores alpha.
  const toy = fragment.stage.mentions('mainImage') && !fragment.stage.mentions('main');
  const alpha = toy || output.type !== 'vec4' ? 'one' : alphaFor(vertex, fragment, output.name);
  if (toy)
    fragment.stage.code += `\nvoid main(){mainImage(${output.name},gl_FragCoord.xy);${output.name}.a=1.;}`;
  return { vertex, fragment, uniforms: [vertex, fragment].flatMap(uniformsOf), output, alpha, ...found };
}
