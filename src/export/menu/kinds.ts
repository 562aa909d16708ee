import type { BlobOptions } from '../../elements/slots.js';
import { canRecord } from '../video/codecs.js';

// What a reader is offered to save, by a scene's button and by the playground.

export interface FileKind {
  type: string;
  ending: string;
  name: string;
  /** What it is good for. */
  use: string;
  /** Whether this browser can make it. Unless given, every one can. */
  isOffered?(): boolean | Promise<boolean>;
}

/** Twice the shown size is sharp in print and on slides. */
export const SCALE = 2;
const MAX_PICTURE_SIDE = 8192;
const MAX_VIDEO_SIDE = 1920;
/** Safari may ask the reader first, and reads the file only then. */
const KEEP_MS = 60_000;

const canDraw = (type: string): boolean =>
  Object.assign(document.createElement('canvas'), { width: 1, height: 1 }).toDataURL(type).includes(type);

const KINDS: FileKind[] = [
  { type: 'image/png', ending: 'png', name: 'PNG', use: 'Picture' },
  { type: 'image/svg+xml', ending: 'svg', name: 'SVG', use: 'Drawing for print' },
  { type: 'image/jpeg', ending: 'jpg', name: 'JPEG', use: 'Picture, no transparency' },
  {
    type: 'image/webp',
    ending: 'webp',
    name: 'WebP',
    use: 'Picture for the web',
    isOffered: () => canDraw('image/webp'),
  },
  {
    type: 'video/mp4',
    ending: 'mp4',
    name: 'MP4',
    use: 'Video for slides',
    isOffered: () => canRecord('video/mp4'),
  },
  {
    type: 'video/webm',
    ending: 'webm',
    name: 'WebM',
    use: 'Video for the web',
    isOffered: () => canRecord('video/webm'),
  },
  { type: 'model/gltf-binary', ending: 'glb', name: 'GLB', use: '3D model' },
  { type: 'model/stl', ending: 'stl', name: 'STL', use: '3D printing' },
];

export async function offeredKinds(): Promise<FileKind[]> {
  const answers = await Promise.all(KINDS.map((kind) => kind.isOffered?.() ?? true));
  return KINDS.filter((_, k) => answers[k]);
}

/** What to ask of `toBlob` for a reader. */
export function optionsFor({ clientWidth, clientHeight }: Element, type: string): BlobOptions {
  const most = type.startsWith('video/') ? MAX_VIDEO_SIDE : MAX_PICTURE_SIDE;
  const scale = Math.min(SCALE, most / Math.max(clientWidth, clientHeight));
  return { type, width: scale * clientWidth || undefined };
}

export const isCancelled = (thrown: unknown): boolean => (thrown as Error | undefined)?.name === 'AbortError';

export function download(blob: Blob, name: string): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}
