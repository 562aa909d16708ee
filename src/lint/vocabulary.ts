import type { GlElement } from '../elements/element.js';

export const TAGS =
  'scene mesh light texture group axes shader arrow label handle slider view matrix probe let output steps step'
    .split(' ')
    .map((name) => `gl-${name}`);

/** The attributes of one of our tags. */
export function attributesOf(tag: string): string[] {
  const { declarations } = customElements.get(tag) as typeof GlElement;
  return [...new Set([...declarations.values()].map(({ attribute }) => attribute))];
}

/** Turns `{ meant: 'typed typed' }` into a look-up from what is typed to everything that it may mean. */
function byTyped(table: Record<string, string>): (typed: string) => string[] {
  const rows = Object.entries(table).map(([meant, typed]) => [meant, typed.split(' ')] as const);
  return (typed) => rows.filter(([, words]) => words.includes(typed)).map(([meant]) => meant);
}

/** What CSS, SVG and other 3D libraries call our attributes. */
export const attributeMeanings = byTyped({
  position: 'translate translation location center centre x y z',
  rotation: 'rotate rotatex rotatey rotatez rotate-x rotate-y rotate-z orientation spin',
  scale: 'size width height depth',
  shape: 'type geometry primitive',
  src: 'href url model file source image',
  animation: 'animation-name autoplay clip',
  variant: 'variant-name',
  color: 'fill diffuse material',
  background: 'color bgcolor background-color clear-color',
  eye: 'camera position camera-position',
  target: 'look-at lookat center centre direction dir',
  direction: 'dir',
  controls: 'orbit camera-controls orbit-controls',
  'auto-rotate': 'autorotate rotation-per-second turntable',
  'distance-range': 'min-distance max-distance min-camera-orbit max-camera-orbit',
  'tilt-range': 'min-polar-angle max-polar-angle',
  'turn-range': 'min-azimuth-angle max-azimuth-angle',
  opacity: 'alpha transparency transparent',
  metalness: 'metallic',
  intensity: 'brightness strength power',
  shadow: 'cast-shadow castshadow',
  'mag-filter': 'filter',
  show: 'wireframe edges dimensions',
  cut: 'section clip-plane clipping-planes',
  unit: 'units',
  count: 'copies instances',
  titles: 'labels xlabel ylabel zlabel',
  fov: 'field-of-view',
});

/** The same for tags, without their `gl-`. */
export const tagMeanings = byTyped({
  '<gl-mesh shape="cube">': 'cube box',
  ...Object.fromEntries(
    'sphere plane triangle circle pyramid cylinder cone torus icosahedron teapot'
      .split(' ')
      .map((shape) => [`<gl-mesh shape="${shape}">`, shape]),
  ),
  ...Object.fromEntries(
    'ambient directional point spot hemisphere'
      .split(' ')
      .map((type) => [`<gl-light type="${type}">`, `${type}-light ${type}light`]),
  ),
  '<gl-mesh src="…">': 'model gltf obj',
  '<gl-mesh>': 'object entity shape geometry',
  '<gl-group>': 'transform node',
  '<gl-axes>': 'axis plot chart graph',
  '<gl-texture>': 'image img map',
  '<gl-label>': 'text hotspot annotation',
  '<gl-mesh text="…">': 'text text3d letters',
  '<gl-handle>': 'point drag draggable',
  '<gl-let>': 'var variable const constant def define function formula',
  '<gl-steps>': 'tour story slides sequence',
  '<gl-step>': 'slide stop',
  '<gl-scene>': 'canvas',
  '<gl-scene eye="0 0 5" target="0 0 0">': 'camera',
  '<gl-mesh color="…" shading="…">': 'material',
});

const GLOBAL =
  /^(id|class|style|slot|hidden|title|role|lang|dir|tabindex|part|exportparts|is|inert|nonce|popover|accesskey|anchor|auto(focus|capitalize|correct)|contenteditable|draggable|enterkeyhint|inputmode|item(id|prop|ref|scope|type)|spellcheck|translate|writingsuggestions|virtualkeyboardpolicy|elementtiming|xmlns|align|markdown|about|property|resource|typeof|vocab|key|ref|defer-hydration)$/;
/** `data-*`, `aria-*`, event handlers, and the marks of Vue, Angular, Alpine, htmx, Svelte, Blazor and their like. */
const PREFIXED =
  /^(data|aria|v|x|ng|hx|s|c|b|lwc|svelte|astro|phx|up|mce|th|f)-|^(on|js)[a-z]|^[_@.?#*$[(]|:/;

/** Whether HTML or a framework gives the attribute its meaning. `translate="1 2 3"` is not HTML's. */
export const isForeign = (name: string, value: string): boolean =>
  /^(translate|dir)$/.test(name) ? !/\d/.test(value) : GLOBAL.test(name) || PREFIXED.test(name);
