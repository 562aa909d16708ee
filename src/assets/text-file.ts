import { fault } from '../problems/fault.js';
import { responses } from './fetch-file.js';

/** The text of a file that is no web page. `checkBytes` may refuse it by its stated size, before it is read. */
export async function fetchText(
  url: string,
  signal: AbortSignal,
  checkBytes?: (bytes: number) => void,
): Promise<string> {
  const response = await responses.take(url, signal);
  checkBytes?.(Number(response.headers.get('content-length')));
  const text = await response.text().catch(() => Promise.reject(fault('download-broken', url)));
  if (/^\s*<(!doctype|html)/i.test(text)) throw fault('html-page', url);
  return text;
}
