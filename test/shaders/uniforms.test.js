import {
  at,
  bytes,
  expect,
  expectColor,
  expectProblem,
  front,
  mount,
  FRONT,
  nextPicture,
  paints,
  plane,
  shader,
} from './support.js';

describe('uniforms from attributes', () => {
  for (const [declaration, attribute, color] of [
    ['float k', 'k="1/5"', 'k, 0.4, 0.6'],
    ['float u_Strength', 'U_STRENGTH="t/10"', 'u_Strength, 0.4, 0.6'],
    ['float title', 'uniform-title="0.2"', 'title, 0.4, 0.6'],
    ['vec2 k', 'k="0.2, 0.4"', 'k, 0.6'],
    ['vec3 k', 'k="2 -4 6"', 'abs(k) / 10.'],
    ['vec3 k', 'k="#369"', 'k'],
    ['vec4 k', 'k="rgb(51 102 0 / 0.6)"', 'k.rga'],
    ['vec3 k', 'k="lime"', 'k.g * vec3(0.2, 0.4, 0.6)'],
    ['int k', 'k="t"', 'float(k) / 10., 0.4, 0.6'],
    ['uint k', 'k="2"', 'float(k) / 10., 0.4, 0.6'],
    ['ivec3 k', 'k="2 4 6"', 'vec3(k) / 10.'],
    ['bool k, j', 'k j="off"', 'k && !j ? 0.2 : 1., 0.4, 0.6'],
    ['bvec2 k', 'k="1 0"', 'k.x && !k.y ? 0.2 : 1., 0.4, 0.6'],
    ['float k[3]', 'k="0.2 0.4 0.6"', 'k[0], k[1], k[2]'],
    ['vec2 k[2]', 'k="0 0.2, 0.4 0.6"', 'k[0].y, k[1]'],
    ['mat2 k', 'k="0 0 0.2 0.4"', 'k[1], 0.6'],
    ['mat2x3 k', 'k="0 0 0 0.2 0.4 0.6"', 'k[1]'],
    ['mat4 k', 'k="translate(t/10 0.4 0.6)"', 'k[3].xyz'],
    ['mat4 k', 'k="1 0 0 0 0 1 0 0 0 0 1 0 0.2 0.4 0.6 1"', 'k[3].xyz'],
    ['mat4 k', 'k="transpose(inverse(view) * model_view)"', 'k[0].w, k[1].w, k[2].w'],
    ['mat4 model', 'model="inverse(inv)"', 'model[3].xyz'],
    ['struct { vec2 a; float b; } k', 'k.a="0.2 0.4" k.b="0.6"', 'k.a, k.b'],
  ])
    it(`sets ${declaration} from ${attribute}`, async () => {
      const markup = plane(
        paints(`vec4(${color}, 1.)`, `uniform ${declaration};`, attribute),
        'position="0.2 0.4 0.6"',
      );
      expectColor(at(await front(markup, 'paused time="2"'), 0, 0), bytes(0.2, 0.4, 0.6));
    });

  it('follows changes to the attribute and to an input', async () => {
    const scene =
      await mount(`<gl-scene ${FRONT}>${plane(paints('vec4(k, tint.gb, 1.)', 'uniform float k; uniform vec3 tint;', 'k="0.2" tint="paint"'))}</gl-scene>
      <input type="color" name="paint" value="#006699">`);
    expectColor(at(scene, 0, 0), bytes(0.2, 0.4, 0.6));
    const tag = scene.querySelector('gl-shader');
    for (const k of [0.4, 0.8]) {
      tag.setAttribute('k', k);
      await scene.ready;
      expectColor(at(scene, 0, 0), bytes(k, 0.4, 0.6));
    }
    const input = document.querySelector('input');
    input.value = '#0000ff';
    input.dispatchEvent(new Event('input'));
    await scene.ready;
    expectColor(at(scene, 0, 0), bytes(0.8, 0, 1));
    tag.removeAttribute('k');
    await scene.ready;
    expect(expectProblem(scene, 'shader-uniform').message).to.include('k="1"');
  });

  it('are each tag’s own where the code is the same, in every picture', async () => {
    const values = ['0.6', '0', '0.6', 'n/5'];
    const placeOf = (k) => 0.5 * k - 0.75;
    const tinted = (value, k) =>
      plane(
        paints('vec4(k, 0.4, 0.6, 1.)', 'uniform float k;', `k="${value}"`),
        `scale="0.4" position="${placeOf(k)} 0 0"`,
      );
    const scene = await front(values.map(tinted).join(''));
    const expectReds = (reds) =>
      reds.forEach((red, k) => expectColor(at(scene, placeOf(k), 0), bytes(red, 0.4, 0.6)));
    expectReds([0.6, 0, 0.6, 0.2]);
    scene.querySelector('gl-shader').setAttribute('k', '0');
    await scene.ready;
    expectReds([0, 0, 0.6, 0.2]);
  });

  it('differ from copy to copy where the formula does, still in one draw', async () => {
    const vertex =
      'uniform float lift; void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1); gl_Position.y += lift; }';
    const fragment =
      'uniform vec3 tint; uniform int k; void main() { gl_FragColor = vec4(tint.rg, float(k) / 5., 1.0); }';
    const copies = 'count="3000" position="0.6*i-1799.4+0.6 0 0" scale="0.3"';
    const scene = await front(
      plane(shader({ vertex, fragment }, 'lift="(n-i)/5" tint="mod(i,3)/5 t 0" k="n-i"'), copies),
      'paused',
    );
    scene.time = 0.6;
    await scene.ready;
    for (const k of [0, 1, 2])
      expectColor(at(scene, 0.6 * k - 0.6, (3 - k) / 5), bytes(k / 5, 0.6, (3 - k) / 5, 1));
    expect(scene.stats.drawCalls).to.equal(1);
  });

  it('names the attribute whose value is bad', async () => {
    const scene = await front(plane(paints('vec4(k, 0., 1.)', 'uniform vec2 k;', 'k="1 2 3"')));
    expect(expectProblem(scene, scene.problems[0].code).message).to.include('k="1 2 3"');
  });
});

describe('uniforms from a table', () => {
  it('wait for a table that comes after the shader', async () => {
    const scene = await front(plane(paints('vec4(k, 0.4, 0.6, 1.)', 'uniform float k;', 'k="0"')));
    const tag = scene.querySelector('gl-shader');
    tag.parentNode.data = 'data:text/csv,Mass%0A2';
    tag.setAttribute('k', 'mass/10');
    await tag.updateComplete;
    await scene.ready;
    expectColor(at(scene, 0, 0), bytes(0.2, 0.4, 0.6));
  });
});

describe('meshes with equal shaders', () => {
  const clock = paints('vec4(time / 10., 0.4, 0.6, 1.)', 'uniform float time;');
  for (const attribute of ['hidden', 'visible="off"'])
    it(`go on moving when the first is ${attribute}`, async () => {
      const scene = await front(plane(clock, attribute) + plane(clock));
      const [first, , last] = [await nextPicture(scene), await nextPicture(scene), await nextPicture(scene)];
      expect(last.detail.time).to.be.above(first.detail.time);
    });

  const sampling = paints('texture2D(map, vUv)', 'uniform sampler2D map;');
  const pair = [plane(sampling, 'id="bare"'), plane(`${sampling}<gl-texture pattern="bricks"></gl-texture>`)];
  for (const [place, meshes] of [
    ['first', pair],
    ['last', [...pair].reverse()],
  ])
    it(`say that the ${place} has no texture, for as long as it is there`, async () => {
      const scene = await front(meshes.join(''));
      expectProblem(scene, 'shader-sampler');
      scene.querySelector('#bare').remove();
      await scene.ready;
      expect(scene.problems).to.eql([]);
    });
});

describe('uniforms from the scene', () => {
  const LIGHTS = `<gl-light type="ambient" color="#369" intensity="0.5"></gl-light><gl-light position="0 3 4" color="#369"></gl-light>`;
  for (const [declaration, color, expected] of [
    ['vec3 lightDirection', 'lightDirection', [0, 0.6, 0.8]],
    ['vec3 u_light_position', 'u_light_position / 5.', [0, 0.6, 0.8]],
    ['vec3 uLightColor', 'uLightColor', [0.2, 0.4, 0.6]],
    ['vec4 ambientColor', 'ambientColor.rgb', [0.1, 0.2, 0.3]],
    ['vec3 eyePosition', 'eyePosition / 10.', [0, 0, 0.5]],
    ['vec3 centerPoint', 'centerPoint', [0, 0, 0.4]],
    ['vec2 u_resolution; uniform float u_time', 'u_resolution / 255., u_time', [101 / 255, 101 / 255, 0.6]],
    ['mat3 normalMat', 'normalMat[0].x, normalMat[1].y, 0.', [0.5, 0.25, 0]],
  ])
    it(`gives ${declaration}`, async () => {
      const markup = LIGHTS + plane(paints(`vec4(${color}, 1.)`, `uniform ${declaration};`), 'scale="2 4 1"');
      expectColor(at(await front(markup, 'paused time="0.6" target="0 0 0.4"'), 0, 0), bytes(...expected));
    });

  it('keeps drawing while a shader reads the time', async () => {
    const scene = await front(
      plane(shader({ fragment: 'uniform float time; void main() { gl_FragColor = vec4(time); }' })),
    );
    const [first, , last] = [await nextPicture(scene), await nextPicture(scene), await nextPicture(scene)];
    expect(last.detail.time).to.be.above(first.detail.time);
  });
});
