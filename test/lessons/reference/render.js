// A slow, plain rasteriser for scenes with gamma="off". It shares no code with the library.
import { add, apply, cross, dot, inverseTranspose, subtract, times, tint, unit } from './algebra.js';

const WHITE = [1, 1, 1];
const BLACK = [0, 0, 0];
const clamp = (color) => color.map((value) => Math.min(Math.max(value, 0), 1));

/** pixel = Σ ambient L · base + Σ L · (base · max(n·l, 0) + [n·l > 0] specular · max(n·h, 0)^shininess) */
function blinnPhong({ lights, camera }, mesh, position, n, base) {
  const term = (name, color) => (mesh.terms.includes(name) ? color : BLACK);
  const reflected = (light) => {
    if (light.type === 'ambient') return term('ambient', base);
    const l = unit(light.type === 'point' ? subtract(light.position, position) : light.position);
    if (dot(n, l) <= 0) return BLACK;
    const h = unit(add(l, unit(subtract(camera.eye, position))));
    const highlight = times(mesh.specular, Math.max(dot(n, h), 0) ** mesh.shininess);
    return add(term('diffuse', times(base, dot(n, l))), term('specular', highlight));
  };
  return lights.map((light) => tint(light.color, reflected(light))).reduce(add);
}

const NAMED_BLENDS = {
  normal: ['src-alpha', 'one-minus-src-alpha'],
  add: ['src-alpha', 'one'],
  multiply: ['dst-color', 'zero'],
};

function blend(mesh, source, destination) {
  const factors = {
    zero: BLACK,
    one: WHITE,
    'src-alpha': times(WHITE, mesh.opacity),
    'src-color': source,
    'dst-color': destination,
  };
  const factor = (name) => factors[name] ?? subtract(WHITE, factors[name.replace('one-minus-', '')]);
  const [first, second] = NAMED_BLENDS[mesh.blend[0]] ?? mesh.blend;
  return clamp(add(tint(source, factor(first)), tint(destination, factor(second))));
}

const isSolid = (mesh) => mesh.opacity === 1 && mesh.blend[0] === 'normal';

const keepsTagOrder = (mesh) => !mesh.depthTest || mesh.blend.length === 2;

/** The pixels along one axis that a triangle may cover: all of them, if it reaches behind the eye. */
function span(clips, axis, size) {
  if (clips.some((clip) => clip[3] <= 0)) return [0, size];
  const places = clips.map((clip) => (size / 2) * (1 + ((axis ? -1 : 1) * clip[axis]) / clip[3]));
  return [Math.max(Math.floor(Math.min(...places)), 0), Math.min(Math.max(...places), size)];
}

/** Calls `visit(index, depth, weightsAt)` for each pixel whose centre the triangle covers. */
function rasterise(clips, width, height, visit) {
  // Solving for the corners' weights in x, y and w corrects for perspective and needs no clipping.
  const solve = inverseTranspose(clips.map(([x, y, , w]) => [x, y, w]));
  const unscaled = (x, y) => apply(solve, [(2 * x + 1) / width - 1, 1 - (2 * y + 1) / height, 1]);
  const weightsAt = (x, y) => {
    const weights = unscaled(x, y);
    return times(weights, 1 / dot(weights, WHITE));
  };
  const zs = clips.map((clip) => clip[2]);
  const [[left, right], [top, bottom]] = [span(clips, 0, width), span(clips, 1, height)];
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      // The nudge gives a pixel on a shared edge to one triangle only.
      const weights = unscaled(x + 1e-5, y + 3e-6);
      const depth = dot(weights, zs);
      if (weights.every((weight) => weight >= 0) && Math.abs(depth) <= 1) {
        visit(y * width + x, depth, (right, down) => weightsAt(x + right, y + down));
      }
    }
  }
}

/**
 * Returns each pixel's `color(error)`, where the error is added to a texture read's mipmap level, x and y, and in
 * `faces` a name for what shows there, by which edges can be found. `light` replaces the lighting equation.
 */
export function render(scene, width, height, light = blinnPhong) {
  const pixels = Array.from({ length: width * height }, () => ({
    color: () => scene.background,
    depth: Infinity,
    faces: '',
  }));
  /** What is see-through waits here, to be painted in the order of depth at each pixel. */
  const layers = [];

  function draw(mesh, corners, name) {
    const points = corners.map(({ position }) => apply(mesh.model, [...position, 1]));
    const clips = points.map((point) => apply(scene.camera.toClip, point));
    const [a, b, c] = clips.map(([x, y, , w]) => [x, y, w]);
    const facing = Math.sign(dot(a, cross(b, c)));
    if (!facing || mesh.side === (facing > 0 ? 'back' : 'front')) return;

    const positions = points.map((point) => point.slice(0, 3));
    const normals = corners.map(({ normal }) => times(unit(apply(mesh.normalMatrix, normal)), facing));
    const uvs = corners.map(({ uv }) => uv);
    const colors = corners.map(({ color = WHITE }, k) => {
      const base = tint(color, mesh.color);
      return mesh.shading === 'gouraud' ? light(scene, mesh, positions[k], normals[k], base) : base;
    });

    function shade(weightsAt, [bias, slipX, slipY]) {
      const between = (values, weights = weightsAt(0, 0)) =>
        values.map((v, k) => times(v, weights[k])).reduce(add);
      const uvAt = (right, down) => between(uvs, weightsAt(right + slipX, down + slipY));
      const sample = (texture) => texture(uvAt(0, 0), uvAt(1, 0), uvAt(0, 1), bias);
      const base = mesh.textures.map(sample).reduce(tint, between(colors));
      if (mesh.shading !== 'blinn-phong') return base;
      return light(scene, mesh, between(positions), unit(between(normals)), base);
    }

    rasterise(clips, width, height, (index, depth, weightsAt) => {
      const paint = () => {
        const pixel = pixels[index];
        if (mesh.depthTest && depth > pixel.depth) return;
        const below = pixel.color;
        pixel.color = (error) => blend(mesh, clamp(shade(weightsAt, error)), below(error));
        if (isSolid(mesh)) Object.assign(pixel, { depth, faces: name });
        else pixel.faces += name;
      };
      if (isSolid(mesh) || keepsTagOrder(mesh)) paint();
      else layers.push({ depth, paint });
    });
  }

  function drawAll(chosen) {
    for (const [index, mesh] of scene.meshes.entries())
      if (chosen(mesh))
        for (const { face, corners } of mesh.triangles) draw(mesh, corners, `${index} ${face};`);
  }

  drawAll((mesh) => !keepsTagOrder(mesh));
  for (const { paint } of layers.sort((a, b) => b.depth - a.depth)) paint();
  drawAll(keepsTagOrder);
  return pixels;
}
