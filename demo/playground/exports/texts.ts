// The three ways out that are text, each with what its reader must know.
import { addressesOf } from '../shared/addresses.js';
import { fileAt } from '../shared/files.js';
import { packLink } from '../shared/link.js';
import { escapeValue, listed } from '../shared/text.js';
import { Outgoing } from './serialize.js';

/** Mail programs, chats and form fields begin to cut links at about this length. */
const LONG_LINK = 2000;

export interface Handout {
  title: string;
  text: string;
  advice: string;
  cautions: string[];
  /** Whether its reader must upload the library. */
  needsLibrary?: boolean;
}

const isPrivate = (): boolean =>
  location.protocol === 'file:' || /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);

const pageAddress = (name: string): string => new URL(name, location.href).href;

const present = (...notes: (string | false)[]): string[] => notes.filter((note) => note !== false);

export const LOST_SOMETHING = 'What the list of problems names as left out or misspelt is not in it.';

/** The files that the markup asks for by name alone, as only this draft or this site has them. */
const namedFiles = ({ content }: Outgoing, files: File[]): string[] => [
  ...new Set(
    addressesOf(content)
      .filter(([, address]) => !/^(https?:|data:|\/\/)/i.test(address))
      .map(([, address]) => fileAt(files, address)?.name ?? address),
  ),
];

export function snippet(markup: string, files: File[]): Handout {
  const outgoing = new Outgoing(markup);
  const names = namedFiles(outgoing, files);
  const needsLibrary = isPrivate();
  const script = needsLibrary ? 'gl-scene.full.js' : pageAddress('../dist/gl-scene.js');
  // Markdown and WordPress leave a <div> alone, as far as its first blank line.
  const lines = outgoing
    .write()
    .split('\n')
    .filter((line) => line.trim());
  return {
    title: 'Snippet',
    text: ['<div>', `<script src="${escapeValue(script)}"></script>`, ...lines, '</div>'].join('\n'),
    advice: `Paste it into your page as HTML. ${needsLibrary ? 'Put gl-scene.full.js beside that page.' : 'It loads the library from this site.'}`,
    cautions: present(
      names.length > 0 &&
        `Upload ${listed(names)} beside your page too, with any files that a model needs. The snippet holds only their names.`,
      outgoing.lostSomething && LOST_SOMETHING,
    ),
    needsLibrary,
  };
}

function linkCautions(link: string, outgoing: Outgoing, files: File[]): string[] {
  const names = namedFiles(outgoing, files);
  return present(
    names.length > 0 &&
      `A link carries the markup and no files, so others will not see ${listed(names)}. Put each on the web and give its full address, or use Download HTML, which holds them.`,
    isPrivate() &&
      'This playground runs on your own computer, so the link opens only here. For others, make it in a playground on a web site, or use Download HTML.',
    link.length > LONG_LINK &&
      `It is ${link.length.toLocaleString('en')} characters long, and some mail and chat programs cut links that long.`,
  );
}

export async function shareLink(markup: string, files: File[]): Promise<Handout> {
  const text = pageAddress('playground.html') + (await packLink(markup));
  return {
    title: 'Share link',
    text,
    advice:
      'It opens a copy of this markup in the playground. Nothing is uploaded, and later edits do not change it.',
    cautions: linkCautions(text, new Outgoing(markup), files),
  };
}

export async function frameLine(markup: string, files: File[]): Promise<Handout> {
  const link = pageAddress('embed.html') + (await packLink(markup));
  const outgoing = new Outgoing(markup);
  return {
    title: 'Embed',
    text: `<iframe src="${escapeValue(link)}" title="${escapeValue(outgoing.title)}" width="640" height="480" style="max-width:100%;border:0" loading="lazy" allow="fullscreen; xr-spatial-tracking"></iframe>`,
    advice:
      'Paste this line where a site strips unknown tags or scripts. For a dark site, add ?scheme=dark before the #.',
    cautions: [...linkCautions(link, outgoing, files), ...present(outgoing.lostSomething && LOST_SOMETHING)],
  };
}
