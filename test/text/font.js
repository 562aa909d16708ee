import { Font, Glyph, Path } from 'opentype.js/dist/opentype.mjs';

const polygon = (path, corners) => {
  corners.forEach(([x, y], k) => path[k ? 'lineTo' : 'moveTo'](x, y));
  path.close();
};

/** Counter-clockwise, or for a hole the other way round. */
const square = (path, from, to, isHole) => {
  const corners = [
    [from, from],
    [to, from],
    [to, to],
    [from, to],
  ];
  polygon(path, isHole ? corners.reverse() : corners);
};

function circle(path, middle, radius) {
  const pull = (4 / 3) * Math.tan(Math.PI / 16);
  const at = (angle, along = 0) => [
    middle + radius * (Math.cos(angle) - along * Math.sin(angle)),
    middle + radius * (Math.sin(angle) + along * Math.cos(angle)),
  ];
  path.moveTo(...at(0));
  for (let k = 0; k < 8; k++) {
    const [from, to] = [(k * Math.PI) / 4, ((k + 1) * Math.PI) / 4];
    path.curveTo(...at(from, pull), ...at(to, -pull), ...at(to));
  }
  path.close();
}

/** In ten thousandths of an em. Each letter advances one em. */
const LETTERS = {
  // A square of side 0.8.
  I: (path) => square(path, 1000, 9000),
  // The same with a hole of 0.6, in it a square of 0.4, and in that a hole of 0.2.
  B: (path) => [1, 2, 3, 4].forEach((k) => square(path, 1000 * k, 10_000 - 1000 * k, k % 2 === 0)),
  // A disc of radius 0.4.
  O: (path) => circle(path, 5000, 4000),
  // A triangle of base 0.8 and height 0.6.
  A: (path) =>
    polygon(path, [
      [1000, 1000],
      [9000, 1000],
      [5000, 7000],
    ]),
};

/** The address of a font whose letters are plain figures. */
export function figureFontUrl() {
  const glyphs = Object.entries(LETTERS).map(([name, draw]) => {
    const path = new Path();
    draw(path);
    return new Glyph({ name, unicode: name.codePointAt(0), advanceWidth: 10_000, path });
  });
  const missing = new Glyph({ name: '.notdef', advanceWidth: 10_000, path: new Path() });
  const font = new Font({
    familyName: 'Figures',
    styleName: 'Regular',
    unitsPerEm: 10_000,
    ascender: 10_000,
    descender: -1,
    glyphs: [missing, ...glyphs],
  });
  return URL.createObjectURL(new Blob([font.toArrayBuffer()]));
}
