// Scenes whose SVG is held to their PNG, in the browser and by librsvg.

const scene = (content, attributes = '') =>
  `<gl-scene width="360" height="270" ${attributes}>${content}</gl-scene>`;
const ball = (attributes) => `<gl-mesh shape="sphere" segments="16 8" ${attributes}></gl-mesh>`;

export const FIGURES = {
  'a graph with axes and a legend': scene(
    `<gl-axes><gl-mesh equation="z = sin(x)*cos(y)" segments="24 24" color="viridis(z/2 + 0.5)" title="z"></gl-mesh>
    <gl-label position="0 0 1">top</gl-label></gl-axes>`,
  ),
  'see-through graphs that cross, and leave their axes': scene(
    `<gl-axes z="-1 1"><gl-mesh equation="z = x*y/2" segments="12 12" opacity="0.6" color="crimson"></gl-mesh>
    <gl-mesh equation="z = x/3" segments="2 2" opacity="0.5" color="blue"></gl-mesh></gl-axes>`,
    'background="#fed"',
  ),
  'solids that pass through each other': scene(
    `${ball('color="teal" specular="white"')}<gl-mesh scale="2 0.4 0.4" rotation="20 0 30" color="gold"></gl-mesh>
    <gl-mesh shape="plane" scale="2" rotation="-90 0 0" color="gray"></gl-mesh>`,
    'eye="1 1 2" show="axes"',
  ),
  'a cut solid with its edges and dimensions': scene(
    '<gl-mesh shape="torus" segments="24 12" cut="x > 0.1" show="edges dimensions" color="orange"></gl-mesh>',
  ),
  'each shading': scene(
    ['flat', 'gouraud', 'phong', 'toon', 'normals', 'uv']
      .map((shading, k) =>
        ball(
          `shading="${shading}" ${k < 4 ? 'specular="white"' : ''} position="${(k % 3) - 1} ${k < 3 ? 0.5 : -0.5} 0"`,
        ),
      )
      .join(''),
    'eye="0 0 3.5" background="#444"',
  ),
  'lamps and fog on a floor that reaches behind the eye': scene(
    `<gl-light type="spot" position="0 2 0" color="orange"></gl-light><gl-light type="hemisphere" intensity="0.3"></gl-light>
    <gl-light type="point" position="1 0.5 1" range="3" color="cyan"></gl-light>
    <gl-mesh shape="plane" scale="40" rotation="-90 0 0" color="white"></gl-mesh>`,
    'eye="0 1 3" fog="navy 2 12" exposure="1.3"',
  ),
  'vertex colours, points, a mirror image and a decal': scene(
    `<gl-mesh vertices="-2 -1 0 0 -1 0 -1 1 0" colors="1 0 0 0 1 0 0 0 1" shading="unlit"></gl-mesh>
    <gl-mesh mode="points" vertices="-1 0 1 -1 0.2 -1" point-size="30"></gl-mesh>
    <gl-mesh position="1 0 -0.5" scale="-1 1 1" color="green"></gl-mesh>
    <gl-mesh shape="plane" position="1 0 0" scale="0.7" color="red"></gl-mesh>`,
    'eye="0 0 4" gamma="off"',
  ),
};

const MARKED = `<gl-mesh mode="lines" vertices="-2 0 0 2 0 0" line-width="12" color="red"></gl-mesh><gl-label position="0 1 0">a</gl-label>`;

export const HELD_IN_A_PICTURE = Object.fromEntries(
  Object.entries({
    'a texture': '<gl-mesh><gl-texture pattern="checker" repeat="0.5"></gl-texture></gl-mesh>',
    'a metal': ball('shading="pbr" metalness="1" scale="1.5"'),
    'an own shader': `<gl-mesh><gl-shader><script type="x-shader/x-fragment">
      void main() { gl_FragColor = vec4(vTexCoord, 0, 1); }</script></gl-shader></gl-mesh>`,
    'a shadow': `<gl-light position="1 3 1" shadow></gl-light>${ball('scale="1.5"')}`,
    'a huge mesh': '<gl-mesh shape="sphere" segments="700 350" scale="1.5"></gl-mesh>',
  }).map(([name, content]) => [name, scene(content + MARKED, 'eye="1 1 3"')]),
);

/** Of two lists of r g b a: the share of pixels in which some channel is off by more than a tenth of its range. */
export function shareThatDiffers(a, b) {
  let count = 0;
  for (let at = 0; at < a.length; at += 4)
    count += [0, 1, 2].some((k) => Math.abs(a[at + k] - b[at + k]) > 25);
  return (4 * count) / a.length;
}
