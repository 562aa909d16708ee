import type { GroupMark, Mark, PathMark, TextMark } from '../../elements/marks.js';
import { fontText } from './text.js';

type Context = CanvasRenderingContext2D;

function paintText(context: Context, { text, at: [x, y], font, color, halo, ...rest }: TextMark): void {
  Object.assign(context, {
    font: fontText(font),
    textAlign: 'center',
    direction: rest.rightToLeft ? 'rtl' : 'ltr',
    letterSpacing: `${rest.letterSpacing ?? 0}px`,
    fillStyle: color,
  });
  if (halo) {
    Object.assign(context, { strokeStyle: halo.color, lineWidth: halo.width, lineJoin: 'round' });
    context.strokeText(text, x, y);
  }
  context.fillText(text, x, y);
}

function paintPath(context: Context, { path, color, width, dashes = [] }: PathMark): void {
  context.fillStyle = context.strokeStyle = color;
  if (!width) return context.fill(new Path2D(path), 'evenodd');
  context.lineWidth = width;
  context.setLineDash(dashes);
  context.stroke(new Path2D(path));
}

function paintGroup(context: Context, { marks, matrix, clip, opacity = 1 }: GroupMark): void {
  if (matrix) context.transform(...(matrix as Parameters<Context['transform']>));
  if (clip) context.clip(new Path2D(clip));
  context.globalAlpha *= opacity;
  paintMarks(context, marks);
}

export function paintMarks(context: Context, marks: Mark[]): void {
  for (const mark of marks) {
    context.save();
    if (mark.kind === 'text') paintText(context, mark);
    else if (mark.kind === 'path') paintPath(context, mark);
    else if (mark.kind === 'group') paintGroup(context, mark);
    else context.drawImage(mark.image, mark.box[0], mark.box[1], mark.box[2], mark.box[3]);
    context.restore();
  }
}
