import type { SceneNode } from '../scene/node.js';

// A rough test, so that a scene whose attributes suit each other loads no more code. `lint/no-effect.ts` has the rules,
// and test/markup/no-effect.test.js holds the two together.

/** Attributes, and what they need beside them. */
const NEEDS = [
  [/indices|normals|uvs|colors|mode/, /vertices/],
  [/format|fit|animation|variant|camera/, /src/],
  [/\bu\b/, /surface|curve/],
  [/where/, /surface|curve|equation/],
  [/grid|contours/, /surface|equation/],
  [/\bv\b/, /surface/],
  [/depth\b/, /text/],
  [/lineWidth/, /line\b|lines|curve|grid|contours|edges|trail/],
  [/pointSize/, /points/],
  [/metalness|roughness|clearcoat|ior|transmission/, /pbr/],
  [/specular|shininess|terms/, /phong|flat|gouraud|toon/],
  [/groundColor/, /hemisphere/],
  [/angle|softness/, /spot/],
  [/decay|range/, /point|spot/],
  [/Range/, /controls/],
];

/** Attributes and keywords of which one overrules another. */
const RIVALS = [
  /src|vertices|text|surface|curve|equation|shape|pattern/,
  /src|vertices|text|segments|icosahedron/,
  /src|specular|shininess/,
  /rotation|quaternion/,
  /target|direction\b|point\b|ambient/,
  /position|transform|ambient/,
  /fov|frustum/,
  /blend|transmission|\bas\b/,
  /distanceRange|look/,
];

/** Attributes that seldom have an effect in a scene that needs no other check, or that overrule many. */
const RARE = /viewMatrix|projectionMatrix|name|arSrc/;
const RARE_ON_LIGHT = /rotation|quaternion|scale/;

/** Thousands of tags have a few combinations between them. */
const knownPlain = new Set<string>();

/** Whether one of a tag's attributes may have no effect. */
export function hasOddCombination({ values }: SceneNode): boolean {
  const { shape, shading, mode, type, show, controls } = values as Record<string, unknown>;
  // These two words of a mesh's `show` have needs of their own.
  const names = `${[Object.keys(values), shape && /grid|contours/.exec(`${show}`)]}`;
  const words = `${[names, shape, shading, mode, type, shape && show, controls]}`;
  if (knownPlain.has(words)) return false;
  const isOdd =
    RARE.test(names) ||
    (!!type && RARE_ON_LIGHT.test(names)) ||
    NEEDS.some(([attribute, company]) => attribute.test(names) && !company.test(words)) ||
    RIVALS.some((rivals) => words.split(rivals).length > 2);
  if (!isOdd) knownPlain.add(words);
  return isOdd;
}
