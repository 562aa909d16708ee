// embed.html: draws the markup in its fragment or, in the playground's frame, what the playground sends.
import { unpackLink } from './shared/link.js';
import { PREVIEW_QUERY } from './shared/messages.js';
import { sanitize } from './shared/sanitize.js';
import { Preview } from './viewer/preview.js';
import { Stage } from './viewer/stage.js';

// The page has no ids of its own, so that any id in the markup means what its author meant.
const stage = new Stage(document.querySelector('main > div')!);
const message = document.querySelector('main > p')!;
const editLink = document.querySelector<HTMLAnchorElement>('footer a')!;

async function readFragment(fragment: string): Promise<DocumentFragment> {
  const markup = await unpackLink(fragment);
  if (markup === undefined)
    throw Error('This address has no scene after its #. Make one in the playground, and choose Embed.');
  const { content } = sanitize(markup);
  if (!content.querySelector('gl-scene')) throw Error('The markup in this link has no <gl-scene> to draw.');
  return content;
}

async function showFragment(): Promise<void> {
  const { hash } = location;
  const result = await readFragment(hash).catch((error: Error) => error);
  if (hash !== location.hash) return;
  const failed = result instanceof Error;
  message.textContent = failed ? result.message : '';
  editLink.hash = failed ? '' : hash;
  stage.show(failed ? new DocumentFragment() : result);
}

function connect({ source, ports: [port] }: MessageEvent): void {
  if (source !== parent || !port) return;
  removeEventListener('message', connect);
  new Preview(stage, port);
}

message.textContent = '';
const isFramed = parent !== window;
const isPreview = isFramed && location.search === PREVIEW_QUERY;
document.documentElement.dataset.scheme =
  new URLSearchParams(location.search).get('scheme') ?? (isFramed && !isPreview ? 'light' : 'auto');
if (isPreview) {
  document.querySelector('footer')!.remove();
  addEventListener('message', connect);
} else {
  addEventListener('hashchange', showFragment);
  showFragment();
}
