// The preview is the embed page in a frame. From disk the two have different origins, so they talk through a port.
import type { Remark } from './sanitize.js';

export const PREVIEW_QUERY = '?preview';

export interface Photograph {
  /** A PNG of the first scene, if there is one. */
  picture?: Blob;
  /** The addresses of the files that it could not wait for. */
  lacks: string[];
}

export type ToPreview =
  { kind: 'files'; files: File[] } | { kind: 'show'; markup: string; turn: number } | { kind: 'photograph' };

export type FromPreview =
  | { kind: 'remarks'; remarks: Remark[]; turn: number; isDrawn: boolean }
  | ({ kind: 'photograph' } & Photograph)
  | { kind: 'drop'; files: File[] };
