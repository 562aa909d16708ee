import type { TextureSource } from '../scene/texture.js';
import { drawingContext } from './drawing-context.js';
import { mipLevels } from './mip-levels.js';

const SIZE = 256;
const CELL = SIZE / 8;

/** Paints one of 8 × 8 cells, counted from the top left. */
type PaintCell = (
  fill: (color: string, x?: number, y?: number, width?: number, height?: number) => void,
  column: number,
  row: number,
) => void;

const PATTERNS: Record<string, PaintCell> = {
  checker: (fill, column, row) => fill((column + row) % 2 ? '#333' : '#fff'),
  grid(fill) {
    fill('#333');
    fill('#fff', 1, 1, CELL - 2, CELL - 2);
  },
  uv: (fill, column, row) =>
    fill(`rgb(${column * 26 + 60} ${242 - row * 26} ${(column + row) % 2 ? 110 : 190})`),
  bricks(fill, column, row) {
    const right = (column + row) % 2;
    const brick = ((column - right + 8) % 8) * 3 + row * 5;
    fill('#d8d0c4');
    fill(`hsl(${10 + (brick % 4) * 3} 55% ${38 + (brick % 7) * 2}%)`, right ? 0 : 2, 2, CELL - 2, CELL - 4);
  },
};

export function drawPattern(name: string): TextureSource {
  if (!PATTERNS[name]) return mipLevels();
  const context = drawingContext(SIZE, SIZE);
  context.font = '600 15px sans-serif';
  context.textAlign = 'center';
  for (let cell = 0; cell < 64; cell++) {
    const column = cell % 8;
    const row = cell >> 3;
    context.setTransform(1, 0, 0, 1, column * CELL, row * CELL);
    const fill: Parameters<PaintCell>[0] = (color, x = 0, y = 0, width = CELL, height = CELL) => {
      context.fillStyle = color;
      context.fillRect(x, y, width, height);
    };
    PATTERNS[name](fill, column, row);
    context.fillStyle = '#000';
    // Named as on a chessboard, so A1 is at 0 0.
    if (name === 'uv') context.fillText('ABCDEFGH'[column] + (8 - row), CELL / 2, 21);
  }
  return { image: context.canvas, width: SIZE, height: SIZE, version: 0 };
}
