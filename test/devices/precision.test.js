import {
  at,
  countPixels,
  expect,
  expectColor,
  front,
  mount,
  pixelAt,
  plane,
  shader,
} from '../shaders/support.js';
import { spy } from '../stage/watch.js';

const GL = WebGL2RenderingContext.prototype;

/** What a bare context makes of 2048 + 1 - 2048. With 16 bits, the 1 is lost. */
function oneAt(precision) {
  const gl = document.createElement('canvas').getContext('webgl2');
  const program = gl.createProgram();
  for (const [type, code] of [
    [gl.VERTEX_SHADER, 'void main() { gl_Position = vec4(0, 0, 0, 1); gl_PointSize = 1.; }'],
    [
      gl.FRAGMENT_SHADER,
      `precision ${precision} float; uniform vec3 terms;
       void main() { gl_FragColor = vec4(floor(terms.x + terms.y) - terms.z); }`,
    ],
  ]) {
    const stage = gl.createShader(type);
    gl.shaderSource(stage, code);
    gl.compileShader(stage);
    gl.attachShader(program, stage);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.uniform3f(gl.getUniformLocation(program, 'terms'), 2048, 1, 2048);
  gl.viewport(0, 0, 1, 1);
  gl.drawArrays(gl.POINTS, 0, 1);
  const pixel = new Uint8Array(4);
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
  return pixel[0] / 255;
}

describe('precision', () => {
  if (navigator.userAgent.includes('16-bit'))
    it('is really 16 bits on this back end, unless a shader asks for more', () => {
      expect([oneAt('mediump'), oneAt('highp')]).to.deep.equal([0, 1]);
    });

  it('is high for every type in every shader, and no varying is flat', async () => {
    const sources = [];
    const stop = spy(GL, 'shaderSource', { before: (_, __, source) => sources.push(source) });
    const fragment = `precision mediump float; uniform lowp vec4 color; uniform mat4 model; uniform int k;
      void main() { gl_FragColor = color * model[k].x; }`;
    await front(
      `<gl-light shadow></gl-light><gl-mesh shading="pbr"><gl-texture pattern="checker"></gl-texture></gl-mesh>
       <gl-mesh shading="gouraud" opacity="0.5"></gl-mesh><gl-mesh curve="u u 0"></gl-mesh>
       ${plane(shader({ fragment }, 'k="i"'), 'count="2"')}`,
      'effects="blur" show="axes"',
    ).finally(stop);
    expect(sources.length).to.be.above(10);
    for (const source of sources) {
      for (const type of ['float', 'int', 'sampler2D', 'samplerCube'])
        expect(source).to.include(`precision highp ${type};`);
      expect(source).not.to.match(/\b(flat|mediump|lowp)\b/);
    }
  });

  it('leaves the sky its clouds and hills', async () => {
    const scene = await mount(
      '<gl-scene width="120" height="60" resolution="1" skybox="sky" eye="0 0 0" direction="0 0 -1" fov="60"></gl-scene>',
    );
    const spread = (y) => {
      const reds = Array.from({ length: 120 }, (_, x) => pixelAt(scene, x, y)[0]);
      return Math.max(...reds.map((red, x) => Math.abs(red - (reds[x + 4] ?? red))));
    };
    // Clear air and a level horizon change by only a few levels in four pixels.
    expect(spread(8), 'clouds').to.be.above(20);
    expect(spread(27), 'hills').to.be.above(20);
  });

  it("keeps an author's mediump stripes right after an hour", async () => {
    const fragment = `precision mediump float; uniform float time; varying vec3 vPosition;
      void main() { gl_FragColor = vec4(vec3(0.6 + 0.4 * sin(6.28 * vPosition.y + time)), 1.0); }`;
    const scene = await front(plane(shader({ fragment })), 'paused time="3601"');
    for (const y of [-0.4, -0.1, 0, 0.2, 0.3])
      expectColor(at(scene, 0, y), [255 * (0.6 + 0.4 * Math.sin(6.28 * y + 3601))], 2);
  });

  it("gives a copy's own uniforms to each of its pixels exactly", async () => {
    const fragment = `uniform float third; uniform int whole; uniform bool odd;
      void main() {
        bool right = third == 16777215. - float(whole) && odd == (whole % 2 == 1);
        gl_FragColor = vec4(!right, right, 0, 1);
      }`;
    const scene = await mount(`<gl-scene width="80" height="60" resolution="1" eye="1 0.4 0.7">
      ${plane(shader({ fragment }, 'third="16777215 - i" whole="i" odd="mod(i, 2)"'), 'count="1500" position="0 0 (i-1499)/4"')}
    </gl-scene>`);
    expect(countPixels(scene, ([, green]) => green > 0)).to.be.above(500);
    expect(countPixels(scene, ([red]) => red > 0)).to.equal(0);
  });
});
