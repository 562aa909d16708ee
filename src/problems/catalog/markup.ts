import type { Entry } from './entry.js';
import { either, quote, shorten } from './phrases.js';
import { CURLY_QUOTES } from './value-hints.js';

const NO_BLANK_LINES =
  'In Markdown or WordPress, put the scene in a <div> (or a Custom HTML block), with no blank lines inside it.';

const tags = (names: string[]): string => either(names.map((name) => `<${name}>`));

/** Tags and attributes that are misspelt or out of place. Wording in lower case carries on from the tag. */
export const markup = {
  'unknown-attribute': {
    level: 'error',
    summary: 'An attribute is misspelt, or has the name that another library uses.',
    explain: (name: string, meant: string) => `has no attribute ${quote(name)}. Did you mean "${meant}"?`,
  },
  'misplaced-attribute': {
    level: 'error',
    summary: 'An attribute belongs on another tag.',
    explain: (name: string, homes: string[], close?: string) =>
      `has no attribute ${quote(name)}.${close ? ` Did you mean "${close}"?` : ''} It belongs on ${tags(homes)}: move it there, or remove it.`,
  },
  'texture-attribute': {
    level: 'error',
    summary: 'A texture is written as an attribute of its mesh.',
    explain: (name: string) =>
      `has no attribute "${name}". A texture is a tag inside the mesh: <gl-texture ${name === 'pattern' ? name : 'src'}="…"></gl-texture>.`,
  },
  'unused-attribute': {
    level: 'warning',
    summary: 'An attribute is like none that the tag has.',
    explain: (name: string, own: string[]) =>
      `has no attribute ${quote(name)}, and ignores it. Remove it, or start a name of your own with "data-". The tag takes ${either(own)}.`,
  },
  'overruled-attribute': {
    level: 'warning',
    summary: 'An attribute has no effect beside another.',
    explain: (rival: string) => `This has no effect beside ${rival}. Remove one of the two.`,
  },
  'lone-attribute': {
    level: 'warning',
    summary: 'An attribute has no effect without another.',
    explain: (needed: string) => `This has no effect without ${needed}. Add that, or remove this.`,
  },
  'turned-point': {
    level: 'warning',
    summary: 'A light or a label is turned or scaled, which leaves it as it was.',
    explain: () =>
      'This has no effect, since the tag is only a point. A light is aimed by its position and target, and a label is styled with CSS. To swing either round, turn a <gl-group> around it.',
  },
  'fit-without-model': {
    level: 'warning',
    summary: '`fit` is on a mesh that is no model.',
    explain: () =>
      "This has no effect, since only a model from src is fitted. Use scale and position, or leave out the scene's eye, and the camera frames the mesh.",
  },
  'hidden-value': {
    level: 'warning',
    summary: '`hidden` has a value, which HTML does not read.',
    explain: (value: string, hasVisible: boolean) =>
      `is always hidden: HTML does not read the ${quote(value)} in its "hidden". Remove the attribute to show the tag.` +
      (hasVisible ? ' To show it while a checkbox named box is ticked, write visible="box".' : ''),
  },
  'no-uvs': {
    level: 'warning',
    summary: 'A mesh has a texture, and no texture coordinates.',
    explain: () =>
      'has no texture coordinates, so a texture or shading="uv" gives it one flat colour. Export its model with UVs, or give its vertices "uvs".',
  },
  'unquoted-value': {
    level: 'error',
    summary: 'A value with spaces lacks its quotes.',
    explain: (name: string, value: string, next: string) =>
      `has a loose ${quote(next)} after ${name}. A value with spaces needs one pair of quotes round all of it: ${name}="${shorten(value)} ${shorten(next)} …".`,
  },
  'wide-equals': {
    level: 'error',
    summary: 'An attribute is written with a full-width equals sign.',
    explain: (name: string) =>
      `has a full-width "＝" in ${shorten(name)}, which HTML does not read. Turn the input method off, and retype the = and its quotes.`,
  },
  'curly-id': {
    level: 'warning',
    summary: 'An id is in curly quotes.',
    explain: (id: string) => `has the quotes as part of its id, ${shorten(id)}. ${CURLY_QUOTES}`,
  },
  'unknown-tag': {
    level: 'error',
    summary: 'A tag is misspelt, or is none of ours.',
    explain: (meant: string | undefined, known: string[]) =>
      `is not a gl-scene tag. ${meant ? `Did you mean ${meant}?` : `Use ${tags(known)}.`}`,
  },
  'odd-tag-name': {
    level: 'error',
    summary: "A tag's name holds a full-width character or a no-break space.",
    explain: (meant: string, hasSpace: boolean) =>
      hasSpace
        ? `has a no-break or full-width space after its name, which HTML takes as part of the name. Retype the space after "<${meant}" as a plain one.`
        : `has a full-width letter or a long dash in its name. Retype it as <${meant}>, in plain letters.`,
  },
  'swallowed-tag': {
    level: 'warning',
    summary: 'A tag stands inside one that is neither a scene nor a group.',
    explain: (outer: string, canMove: boolean) =>
      `is inside <${outer}>, and counts as its next sibling. If you wrote <${outer} />, HTML leaves that open: write <${outer}></${outer}>.` +
      (canMove ? ' If the two should move together, put them in a <gl-group>.' : ''),
  },
  'stranded-tag': {
    level: 'error',
    summary: 'A tag stands outside every scene.',
    explain: () =>
      `is outside every <gl-scene>, so it is not drawn. Move it inside one. If it was there, a blank line or a </p> closed the scene early. ${NO_BLANK_LINES}`,
  },
  'misspelt-scene': {
    level: 'error',
    summary: 'A tag stands inside a misspelt scene.',
    explain: (name: string) =>
      `is inside <${shorten(name)}>, which is not a gl-scene tag. Did you mean <gl-scene>?`,
  },
  'inside-view': {
    level: 'error',
    summary: 'A tag stands inside a view, which has no content of its own.',
    explain: () => 'is inside a <gl-view>, which only shows a scene. Move it into that <gl-scene>.',
  },
  'texture-outside-mesh': {
    level: 'error',
    summary: 'A texture stands in no mesh.',
    explain: () => 'is not inside a mesh, so it covers nothing. Move it between <gl-mesh> and </gl-mesh>.',
  },
  'shader-outside-mesh': {
    level: 'error',
    summary: 'A shader stands in no mesh, and is no effect.',
    explain: () =>
      'is not inside a mesh, so it draws nothing. Move it between <gl-mesh> and </gl-mesh>, or add as="effect" to apply it to the whole picture.',
  },
  'unclosed-scene': {
    level: 'warning',
    summary: 'A scene was left open, and took in the rest of the page.',
    explain: () =>
      `was left open, so the page's text fell inside it and was moved back out. End it with </gl-scene>; "/>" does not. ${NO_BLANK_LINES}`,
  },
  'hidden-content': {
    level: 'warning',
    summary: 'A scene holds page content, which it does not show.',
    explain: (name: string) =>
      `holds a <${name}>, which it does not show. Check that </gl-scene> comes before that. Text in the picture goes in a <gl-label>, and text for browsers without WebGL2 takes slot="fallback".`,
  },
  'tag-as-text': {
    level: 'error',
    summary: 'An editor has turned a tag into text.',
    explain: (name: string) =>
      `holds "<${shorten(name)}" as text, not as a tag. Markdown does that to indented lines after a blank one, and a visual editor to what is typed in it. ${NO_BLANK_LINES}`,
  },
  'hidden-input': {
    level: 'warning',
    summary: 'An input has a built-in name, which wins.',
    explain: (attribute: string, name: string) =>
      `takes "${name}" in ${attribute} as the built-in word, not as the input of that name. For the input, write $${name}, or rename it.`,
  },
} satisfies Record<string, Entry>;
