// The preview is the embed page in a frame. From disk the two have different origins, so they talk through a port.
import type { Remark } from './sanitize.js';

export const PREVIEW_QUERY = '?preview';
export const INTERRUPTED = 'The scene changed before its file was made. Save it again.';

/** What came of asking for a file of the first scene. With neither a file nor a failure, it was cancelled. */
export interface MadeFile {
  file?: Blob;
  /** In words for the user. */
  failure?: string;
  /** The addresses of the files that it could not wait for. */
  lacks: string[];
}

export type ToPreview =
  | { kind: 'files'; files: File[] }
  | { kind: 'show'; markup: string; turn: number }
  | { kind: 'make'; type: string; job: number };

export type FromPreview =
  | { kind: 'remarks'; remarks: Remark[]; turn: number; isDrawn: boolean }
  | ({ kind: 'made'; job: number } & MadeFile)
  | { kind: 'drop'; files: File[] };
