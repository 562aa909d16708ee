import type { GlElement } from '../elements/element.js';
import { formatOfName, isGltf } from '../formats/names.js';
import { fault, type Fault } from '../problems/fault.js';
import { MeshNode, ShaderNode } from '../scene/nodes.js';
import type { Numeric } from '../values/value.js';

// Attributes that mean nothing beside the others of their tag. `elements/odd-combinations.ts` must suspect each case
// that a scene of meshes, lights, textures, groups and axes can have, or this is not loaded.

/** One tag's attributes, by their names in markup. */
interface Facts {
  tag: GlElement;
  has(attribute: string): boolean;
  /** Whether it is set to what cannot be read. What goes with it is then not at fault. */
  isWrong(attribute: string): boolean;
  /** Its keyword. One that an input chooses is unknown, since the reader may choose another. */
  word(attribute: string): string | undefined;
}

/** Some attributes, and why they have no effect, if that is so. */
type Rule = [attributes: string[], cause: (facts: Facts) => Fault | false | undefined];

const overruledBy =
  (...rivals: string[]): Rule[1] =>
  ({ has }) => {
    const beside = rivals.find(has);
    return !!beside && fault('overruled-attribute', beside);
  };

const needs =
  (...any: string[]): Rule[1] =>
  ({ has, isWrong }) =>
    !any.some(has) && !any.some(isWrong) && fault('lone-attribute', any.join(' or '));

const needsWord =
  (attribute: string, ...words: string[]): Rule[1] =>
  ({ word }) =>
    !words.includes(word(attribute) ?? words[0]) &&
    fault('lone-attribute', words.map((each) => `${attribute}="${each}"`).join(' or '));

const besideWord =
  (attribute: string, ...words: string[]): Rule[1] =>
  ({ word }) =>
    words.includes(word(attribute)!) && fault('overruled-attribute', `${attribute}="${word(attribute)}"`);

/** A mesh's own shader may read any of its attributes, and a model brings the shading of its file. */
function shadingOf({ tag, has, word }: Facts): string | undefined {
  const { children = [], values } = tag.node as MeshNode;
  if ([...children].some((child) => child instanceof ShaderNode)) return;
  if (has('shading') || !has('src')) return word('shading');
  const format = formatOfName(values.src ?? '');
  return isGltf(format) ? 'pbr' : format === 'stl' || format === 'ply' ? 'blinn-phong' : undefined;
}

const needsShading =
  (...shadings: string[]): Rule[1] =>
  (facts) =>
    !shadings.includes(shadingOf(facts) ?? shadings[0]) &&
    fault('lone-attribute', `shading="${shadings[0]}"`);

const isBlack = (color: Numeric): boolean => color.uses === undefined && !(color[0] || color[1] || color[2]);

const CLASSIC = ['blinn-phong', 'phong', 'gouraud', 'flat', 'toon'];

const hasPlotLines = ({ tag }: Facts): boolean => /grid|contours/.test(`${tag.markup.raw.show}`);

const hasEdges = ({ tag }: Facts): boolean => `${tag.markup.raw.show}`.includes('edges');

/** For `line-width` and `point-size`. A model may hold both lines and points. */
const needsMode =
  (...modes: string[]): Rule[1] =>
  (facts) => {
    const { has } = facts;
    if (
      has('src') ||
      ((['curve', 'equation'].some((name) => has(name) || facts.isWrong(name)) || hasPlotLines(facts)) &&
        modes[0] === 'lines')
    )
      return;
    const cause = has('vertices') ? needsWord('mode', ...modes)(facts) : true;
    return cause && fault('lone-attribute', `vertices and mode="${modes[0]}"`);
  };

const QUATERNION: Rule = [['rotation'], overruledBy('quaternion')];

/** A point is moved by a turn or a scale only where `transform` has taken it away from its origin. */
const TURNED_POINT: Rule = [
  ['rotation', 'quaternion', 'scale'],
  ({ has }) => !has('transform') && fault('turned-point'),
];

const CAMERA: Rule[] = [
  [['eye', 'up', 'direction', 'target'], overruledBy('view-matrix')],
  [['target'], (facts) => facts.has('eye') && overruledBy('direction')(facts)],
  // With no place of its own, the camera still stands where `fov` and its like would frame the scene.
  [
    ['projection', 'fov', 'frustum', 'near', 'far'],
    (facts) => (facts.has('eye') || facts.has('view-matrix')) && overruledBy('projection-matrix')(facts),
  ],
  [['fov'], (facts) => facts.has('eye') && overruledBy('frustum')(facts)],
  [['distance-range'], besideWord('controls', 'look')],
  [
    ['distance-range', 'tilt-range', 'turn-range'],
    (facts) => !facts.has('auto-rotate') && needs('controls')(facts),
  ],
];

const AR_SOURCE: Rule = [
  ['ar-src'],
  ({ tag }) => !/\bar\b/i.test(`${tag.markup.raw.buttons}`) && fault('lone-attribute', 'buttons="ar"'),
];

/** By tag. Of the rules for one attribute, the first that applies speaks. */
const RULES: Record<string, Rule[] | undefined> = {
  'gl-mesh': [
    [['vertices', 'indices', 'normals', 'uvs', 'colors', 'mode'], overruledBy('src')],
    [['text'], overruledBy('src', 'vertices')],
    [
      ['depth'],
      (facts) =>
        !Object.hasOwn(facts.tag.node.values, 'text') &&
        fault('lone-attribute', 'text (a shape is sized by scale)'),
    ],
    [['surface', 'u', 'v', 'segments'], overruledBy('src', 'vertices', 'text')],
    [['curve'], overruledBy('src', 'vertices', 'text', 'surface')],
    [['equation'], overruledBy('src', 'vertices', 'text', 'surface', 'curve')],
    [['shape'], overruledBy('src', 'vertices', 'text', 'surface', 'curve', 'equation')],
    [['where'], needs('surface', 'curve', 'equation')],
    [['show'], (facts) => hasPlotLines(facts) && needs('surface', 'equation')(facts)],
    [['indices', 'normals', 'uvs', 'colors', 'mode'], needs('vertices')],
    [['segments'], besideWord('shape', 'icosahedron')],
    [['u'], needs('surface', 'curve')],
    [['v'], needs('surface')],
    [['format', 'animation', 'variant', 'camera'], needs('src')],
    // A shape fits the unit cube already.
    [
      ['fit'],
      (facts) =>
        ['vertices', 'text', 'surface', 'curve', 'equation'].some(facts.has) &&
        !facts.has('src') &&
        fault('fit-without-model'),
    ],
    [['metalness', 'roughness', 'clearcoat', 'ior', 'transmission'], needsShading('pbr')],
    [['transmission'], besideWord('blend', 'add', 'multiply')],
    // Black asks for no highlight, and gets none.
    [
      ['specular'],
      (facts) => !isBlack((facts.tag.node as MeshNode).values.specular) && needsShading(...CLASSIC)(facts),
    ],
    [['shininess'], needsShading(...CLASSIC)],
    [['terms'], needsShading(...CLASSIC, 'pbr')],
    [
      ['line-width'],
      (facts) =>
        !facts.has('trail') && !hasEdges(facts) && needsMode('lines', 'line-strip', 'line-loop')(facts),
    ],
    [['point-size'], needsMode('points')],
    QUATERNION,
  ],
  'gl-light': [
    [['position', 'target', 'rotation', 'quaternion', 'scale', 'transform'], besideWord('type', 'ambient')],
    [['target'], besideWord('type', 'point')],
    [['ground-color'], needsWord('type', 'hemisphere')],
    [['decay', 'range'], needsWord('type', 'point', 'spot')],
    [['angle', 'softness'], needsWord('type', 'spot')],
    TURNED_POINT,
    QUATERNION,
  ],
  'gl-texture': [
    [['pattern'], overruledBy('src')],
    [['blend'], needsWord('as', 'color')],
    [
      ['name'],
      ({ tag: { node } }) =>
        node.parent instanceof MeshNode &&
        ![...node.parent.children!].some((child) => child instanceof ShaderNode) &&
        fault('lone-attribute', 'a <gl-shader> in its mesh'),
    ],
  ],
  'gl-scene': [...CAMERA, AR_SOURCE],
  'gl-view': [...CAMERA, [['subject'], needs('space')]],
  'gl-label': [TURNED_POINT, QUATERNION],
  'gl-shader': [[['vertex'], besideWord('as', 'effect')]],
  'gl-group': [QUATERNION],
  'gl-axes': [QUATERNION],
  'gl-arrow': [QUATERNION],
};

function factsOf(tag: GlElement): Facts {
  const { markup, node } = tag;
  const valueOf = (attribute: string): unknown =>
    Reflect.get(node.values, markup.declarationOf(attribute)!.name);
  return {
    tag,
    // A switch that is off and an empty text ask for nothing, and a bad value has a message of its own.
    has: (attribute) =>
      Object.hasOwn(node.values, markup.declarationOf(attribute)!.name) && !!valueOf(attribute),
    isWrong: (attribute) => valueOf(attribute) === null,
    word: (attribute) =>
      markup.inputNames?.has(markup.declarationOf(attribute)!) ? undefined : valueOf(attribute)?.toString(),
  };
}

/** Reports each attribute of a tag that has no effect. */
export function checkEffects(tag: GlElement): void {
  // It is checked again once the algebra has read the rest.
  if (tag.markup.postponed?.size) return;
  const rules = RULES[tag.localName] ?? [];
  const facts = factsOf(tag);
  // One that was removed is still listed here, and has its fault cleared.
  for (const name in tag.markup.raw) {
    const { attribute } = tag.markup.declarations.get(name)!;
    let cause: Fault | false | undefined;
    for (const [attributes, causeIn] of rules)
      cause ||= attributes.includes(attribute) && facts.has(attribute) && causeIn(facts);
    tag.report(`${name} effect`, cause);
  }
}
