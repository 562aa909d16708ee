import { drawingContext } from '../assets/drawing-context.js';
import type { Gl, Resource } from '../gl/gpu.js';
import { Texture } from '../gl/texture.js';
import { uploadSource } from '../render/textures.js';

/** Texels for each CSS pixel. */
const DENSITY = 3;
/** In ems. */
const [LINE_HEIGHT, PADDING, MAX_WIDTH, HALO] = [1.35, 0.4, 16, 0.25];
const MAX_LINES = 16;

export interface Lettering {
  text: string;
  /** As in CSS, with its size in pixels beside it. */
  font: string;
  size: number;
  color: string;
  /** The colour of the whole card, or of a stroke behind the letters. */
  backdrop?: string;
  halo?: string;
}

/** Text, or the colour of a card that is one CSS pixel wide and high. */
export type Face = Lettering | string;

function wrap(context: CanvasRenderingContext2D, text: string, room: number): string[] {
  const lines: string[] = [];
  for (const paragraph of text.split('\n')) {
    lines.push('');
    // Scripts without spaces break anywhere.
    for (const word of paragraph.match(/[\u2e80-\u9fff]|[^ \u2e80-\u9fff]+ ?| /g) ?? [])
      if (lines.at(-1) && context.measureText(lines.at(-1) + word.trimEnd()).width > room) lines.push(word);
      else lines[lines.length - 1] += word;
  }
  if (lines.length > MAX_LINES) lines.splice(MAX_LINES - 1, Infinity, '…');
  return lines.map((line) => line.trim());
}

function paint(face: Face): HTMLCanvasElement {
  const context = drawingContext(DENSITY, DENSITY);
  const { canvas } = context;
  const fill = (color: string): void => {
    context.fillStyle = color;
    context.fillRect(0, 0, canvas.width, canvas.height);
  };
  if (typeof face === 'string') {
    fill(face);
    return canvas;
  }
  const { text, font, size, color, backdrop, halo } = face;
  const room = MAX_WIDTH * size;
  context.font = font;
  const lines = wrap(context, text, room);
  const width = Math.min(room, Math.max(...lines.map((line) => context.measureText(line).width)));
  canvas.width = Math.ceil((width + 2 * PADDING * size) * DENSITY);
  canvas.height = Math.ceil(lines.length * LINE_HEIGHT * size * DENSITY);
  if (backdrop) fill(backdrop);
  context.setTransform(DENSITY, 0, 0, DENSITY, canvas.width / 2, 0);
  Object.assign(context, { font, textAlign: 'center', textBaseline: 'middle', fillStyle: color });
  Object.assign(context, { strokeStyle: halo, lineWidth: HALO * size, lineJoin: 'round' });
  lines.forEach((line, k) => {
    const y = (k + 0.5) * LINE_HEIGHT * size;
    if (halo) context.strokeText(line, 0, y, room);
    context.fillText(line, 0, y, room);
  });
  return canvas;
}

/** The texture of a sign. */
export class Card implements Resource {
  /** In CSS pixels. */
  readonly size: number[];
  readonly texture: Texture;

  constructor(gl: Gl, face: Face) {
    const image = paint(face);
    const { width, height } = image;
    this.size = [width / DENSITY, height / DENSITY];
    this.texture = new Texture(gl);
    this.texture.update(0, () =>
      uploadSource(gl, { image, width, height, version: 0 }, { premultiplied: true }),
    );
  }

  dispose(): void {
    this.texture.dispose();
  }
}
