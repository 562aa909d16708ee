/** The font of the numbers. */
export interface Font {
  /** In CSS pixels. */
  size: number;
  family: string;
  weight: string;
}

/** A line of text in the picture, placed by its middle. */
export interface Caption {
  text: string;
  role: 'tick' | 'title' | 'legend';
  at: number[];
  /** Clockwise, in radians. */
  angle: number;
  /** Half of its width and of its height. */
  half: number[];
  size: number;
  italic: boolean;
  /** The point of the scene that it stands for, where the content may hide that. */
  point?: number[];
  /** The point of the scene that it stands beside, which gives it a depth for two eyes. */
  beside?: number[];
}

/** A patch of colour: left, top, width and height. */
export interface Swatch {
  box: number[];
  color: string;
}

const TITLE_SCALE = 1.15;
const LETTER_SCALE = 1.35;
/** CSS pixels that two captions keep between them. */
const CLEARANCE = 3;

let context: CanvasRenderingContext2D | undefined;

export const cssFont = (
  { family, weight }: Font,
  { size, italic }: Pick<Caption, 'size' | 'italic'>,
): string => `${italic ? 'italic ' : ''}${weight} ${size}px ${family}`;

/** Measures a text, and shortens one that is wider than `room`. A title of one letter is set as a variable. */
export function captionOf(text: string, role: Caption['role'], font: Font, room = Infinity): Caption {
  const italic = role === 'title' && /^[a-zα-ω][₀-₉′']*$/i.test(text);
  const size = font.size * (italic ? LETTER_SCALE : role === 'title' ? TITLE_SCALE : 1);
  context ??= document.createElement('canvas').getContext('2d')!;
  context.font = cssFont(font, { size, italic });
  let { width } = context.measureText(text);
  for (let letters = [...text]; width > room && letters.length > 1;) {
    letters = letters.slice(0, Math.min(letters.length - 1, (letters.length * room) / width));
    ({ width } = context.measureText((text = `${letters.join('').trimEnd()}…`)));
  }
  return { text, role, at: [0, 0], angle: 0, half: [width / 2, size / 2], size, italic };
}

/** How far a caption reaches from its middle along a unit vector. */
export function reachOf({ half, angle }: Caption, [x, y]: number[]): number {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return half[0] * Math.abs(x * cos + y * sin) + half[1] * Math.abs(y * cos - x * sin);
}

/** Two rectangles are apart if a line along a side of either runs between them. */
export const collide = (a: Caption, b: Caption, clearance = CLEARANCE): boolean =>
  [a.angle, a.angle + Math.PI / 2, b.angle, b.angle + Math.PI / 2].every((angle) => {
    const way = [Math.cos(angle), Math.sin(angle)];
    const apart = Math.abs((a.at[0] - b.at[0]) * way[0] + (a.at[1] - b.at[1]) * way[1]);
    return apart < reachOf(a, way) + reachOf(b, way) + clearance;
  });

/** Half of the width and of the height of the upright box around a caption. */
export const halfBoxOf = (caption: Caption): number[] => [reachOf(caption, [1, 0]), reachOf(caption, [0, 1])];
