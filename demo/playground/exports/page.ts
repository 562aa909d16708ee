// Download HTML: one file that needs nothing beside it.
import { fromUint8Array } from 'js-base64';
import { absoluteUrl, dataBlob } from '../../../src/assets/files.js';
import { addressesOf, isOwn, pathOf, replaceAddress, shortened, type Address } from '../shared/addresses.js';
import { browserReadFiles, fileAt } from '../shared/files.js';
import { escapeText } from '../shared/text.js';
import { DECODERS, ENCODER, libraryText } from './library.js';
import type { Outgoing } from './serialize.js';
import { lackingSideFiles } from './side-files.js';

const FETCH_MS = 30_000;

const base64Of = async (blob: Blob): Promise<string> =>
  fromUint8Array(new Uint8Array(await blob.arrayBuffer()));

const dataUrlOf = async (blob: Blob): Promise<string> =>
  `data:${blob.type.split(';')[0]};base64,${await base64Of(blob)}`;

/** Within strings, where these stand, `\x3C` is the same as `<`. */
const inScript = (code: string): string => code.replace(/<(?=\/script|!--)/gi, '\\x3C');

/** A file from the web. A data: URL could not find a model's further files, so such a model is refused. */
async function fetchWhole([attribute, address]: Address): Promise<Blob> {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), FETCH_MS);
  const response = await fetch(address, { signal: patience.signal });
  const blob = await response.blob();
  if (!response.ok || blob.type.includes('html') || (await lackedBy(blob, [attribute, address], [])).length)
    throw Error(address);
  return blob;
}

/** The side files that the model at an address needs, beyond these. What is wrong with it is the preview's to say. */
async function lackedBy(
  blob: Blob,
  [{ ownerElement: tag }, address]: Address,
  files: File[],
): Promise<string[]> {
  if (tag!.localName !== 'gl-mesh') return [];
  const find = (url: string): File | undefined =>
    isOwn(url) ? fileAt(files, new URL(url).pathname.replace(/^\/+/, '')) : undefined;
  const format = tag!.getAttribute('format') ?? undefined;
  return (await lackingSideFiles(blob, absoluteUrl(address), format, find).catch(() => [])).map(pathOf);
}

/** Puts a file from the web into the markup. Gives the file that the page now holds, and what it still lacks. */
async function takeIn(entry: Address, files: File[]): Promise<{ blob?: Blob; lacks: string[] }> {
  const [, address] = entry;
  try {
    const held = address.startsWith('data:') ? dataBlob(address) : fileAt(files, address);
    if (held) return { blob: held, lacks: await lackedBy(held, entry, files) };
    const blob = await fetchWhole(entry);
    replaceAddress(entry, await dataUrlOf(blob));
    return { blob, lacks: [] };
  } catch {
    return { lacks: [address] };
  }
}

/** Puts files from the web into the markup. Gives every file that is in it now, and the addresses that are not. */
async function inlineAddresses(
  content: ParentNode,
  files: File[],
): Promise<{ inside: Blob[]; outside: string[] }> {
  const results = await Promise.all(addressesOf(content).map((entry) => takeIn(entry, files)));
  for (const [attribute, file] of browserReadFiles(content, files)) attribute.value = await dataUrlOf(file);
  return {
    inside: results.flatMap(({ blob }) => blob ?? []),
    outside: [...new Set(results.flatMap(({ lacks }) => lacks))],
  };
}

async function decodersFor(blobs: Blob[]): Promise<string[]> {
  const needed = new Set<string>();
  for (const blob of blobs) {
    const text = await blob.text();
    for (const [name, extension] of Object.entries(DECODERS)) if (text.includes(extension)) needed.add(name);
  }
  return [...needed];
}

/** The markup waits in a template until the files stand in for their names. */
async function withFiles(markup: string, files: File[]): Promise<string> {
  const entries = await Promise.all(files.map(async (file) => [file.name, file.type, await base64Of(file)]));
  return `<template id="gl-scene-markup">
${markup}
</template>
<script>
addEventListener('DOMContentLoaded', async () => {
  const files = ${inScript(JSON.stringify(entries))};
  const bytesOf = (base64) => Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  await document.createElement('gl-scene').useFiles(files.map(([name, type, data]) => new File([bytesOf(data)], name, { type })));
  const template = document.getElementById('gl-scene-markup');
  template.replaceWith(template.content);
});
</script>`;
}

/** The page, and the addresses of what could not be put into it. */
export async function wholePage(
  outgoing: Outgoing,
  files: File[],
): Promise<{ page: Blob; outside: string[] }> {
  const { content } = outgoing;
  const { inside, outside } = await inlineAddresses(content, files);
  // A model that stays on the web may need either decoder.
  const hasWebModel = outside.some((address) => /\.(gltf|glb)\b/i.test(address));
  const decoders = hasWebModel
    ? Object.keys(DECODERS)
    : await decodersFor([...new Set([...files, ...inside])]);
  // The page has no script of its own, so only that button can ask for a video.
  const library = await libraryText(
    content.querySelector('[buttons*="save" i]') ? [...decoders, ENCODER] : decoders,
  );
  const markup = outgoing.write().trim();
  const html = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeText(outgoing.title)}</title>
<style>
:root { color-scheme: light dark; }
body { max-width: 60rem; margin: 1rem auto; padding: 0 1rem; font: 1rem/1.5 system-ui, sans-serif; }
</style>
</head>
<body>
${files.length ? await withFiles(markup, files) : markup}
<script>
${inScript(library)}
</script>
</body>
</html>
`;
  return { page: new Blob([html], { type: 'text/html' }), outside: outside.map(shortened) };
}
