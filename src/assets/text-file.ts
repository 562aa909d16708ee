import { fault } from '../problems/fault.js';
import { responses } from './fetch-file.js';

/** The text of a file that is no web page. `checkBytes` may refuse it by its stated size, before it is read. */
export async function fetchText(
  url: string,
  signal: AbortSignal,
  checkBytes?: (bytes: number) => void,
  decode = (bytes: Uint8Array): string => new TextDecoder().decode(bytes),
): Promise<string> {
  const response = await responses.take(url, signal);
  checkBytes?.(Number(response.headers.get('content-length')));
  const buffer = await response.arrayBuffer().catch(() => Promise.reject(fault('download-broken', url)));
  const text = decode(new Uint8Array(buffer));
  if (/^\s*<(!doctype|html)/i.test(text)) throw fault('html-page', url);
  return text;
}
