import { fault } from '../problems/fault.js';
import { dataBlob, files } from './files.js';
import { HeadStart } from './head-start.js';
import { nextTask } from './next-task.js';

/** The files that the browser has refused because the page is on disk. */
export const refusedUrls = new Set<string>();

/** The URLs that the page's Content Security Policy has blocked. */
const blocked = new Set<string>();
const noteViolation = (event: SecurityPolicyViolationEvent): void => {
  if (event.disposition === 'enforce') blocked.add(event.blockedURI);
};

function readLocally(url: string): Blob | undefined {
  if (!url.startsWith('data:')) return files.standIn?.(url);
  try {
    return dataBlob(url);
  } catch {
    throw fault('bad-data-url');
  }
}

async function whyUnreachable(url: string): Promise<never> {
  // The event that tells of a violation comes in a task of its own.
  await nextTask();
  const { origin, protocol } = new URL(url);
  if (blocked.has(url) || blocked.has(origin)) throw fault('blocked-by-policy', url);
  if (protocol === 'http:' && location.protocol === 'https:') throw fault('mixed-content', url);
  throw fault('unreachable', url, origin !== location.origin);
}

/** Fetches a file, or takes the reader's own copy. It rejects with a fault that names the cause. */
export async function fetchFile(url: string, signal?: AbortSignal, cache?: RequestCache): Promise<Response> {
  const local = readLocally(url);
  if (local) return new Response(local, { headers: { 'content-length': `${local.size}` } });
  if (/^(file|[a-z]):/.test(url)) {
    if (location.protocol !== 'file:') throw fault('disk-path');
    refusedUrls.add(url);
    throw fault('local-file', url);
  }
  addEventListener('securitypolicyviolation', noteViolation);
  const response = await fetch(url, { signal, cache }).catch(() => whyUnreachable(url));
  if (!response.ok) throw fault('http-status', url, response.status);
  return response;
}

export const responses = new HeadStart(fetchFile);

export const isHdrName = (url: string): boolean => /\.hdr([?#]|$)/i.test(url);

/** Many servers answer for a missing file with a page of their own. */
export const isWebPage = ({ headers }: Response): boolean => !!headers.get('content-type')?.includes('html');

/** An `<img>` does not say why it failed, so this asks again by `fetch`, and always rejects. */
export async function explainImageFailure(url: string, signal: AbortSignal): Promise<never> {
  signal.throwIfAborted();
  const response = await fetchFile(url, signal);
  if (response.headers.get('content-type')?.includes('text/html')) throw fault('html-page', url);
  // What can be read this way, but not by an <img>, is forbidden to images alone.
  const isSound = await createImageBitmap(await response.blob()).catch(() => false);
  throw fault(isSound ? 'blocked-by-policy' : 'not-an-image', url);
}
