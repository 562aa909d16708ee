import { fieldsOf } from '../manifest/fields.js';
import { tagsOf } from '../manifest/tags.js';
import { code, paragraphs, prose, table } from './markdown.js';

const KIND_NAMES = {
  toggle: 'switch',
  color: 'colour',
  numberList: 'numbers',
  transformList: 'transform list',
  stepSize: 'number',
  turnRate: 'switch or number',
  effectList: 'text',
  environment: 'text',
  choice: 'text',
  fog: 'text',
  space: 'text',
};

function kindName(kind, lengths) {
  if (!lengths) return KIND_NAMES[kind] ?? kind;
  const noun = kind === 'angles' ? 'angle' : 'number';
  return `${lengths}` === '1' ? noun : `${lengths.join(' or ')} ${noun}s`;
}

const attributeRow = ({ name, kind, lengths, values, default: initial, description }) => [
  code(name),
  values ? `${kind === 'keywords' ? 'any of ' : ''}${values.map(code).join(', ')}` : kindName(kind, lengths),
  code(initial),
  description,
];

function memberRow({ kind, name, type, parameters = [], return: result, description }) {
  const list = parameters.map(
    ({ name, optional, default: initial }) => name + (optional || initial ? '?' : ''),
  );
  return [
    code(kind === 'method' ? `${name}(${list.join(', ')})` : name),
    code((result?.type ?? type)?.text),
    description,
  ];
}

const namedRows = (list = []) =>
  list.map(({ name, description }) => [code(name) || '(default)', description]);

const section = (tag) => [
  `## ${code(`<${tag.tagName}>`)}`,
  prose(tag.description),
  table(['Attribute', 'Value', 'Default', 'Meaning'], (tag.attributes ?? []).map(attributeRow)),
  table(
    ['Property or method', 'Type', 'Meaning'],
    (tag.members ?? []).filter(({ attribute }) => !attribute).map(memberRow),
  ),
  table(['Event', 'Meaning'], namedRows(tag.events)),
  table(['Slot', 'Meaning'], namedRows(tag.slots)),
  table(['`::part()`', 'Meaning'], namedRows(tag.cssParts)),
  table(['CSS property', 'Meaning'], namedRows(tag.cssProperties)),
];

const blobOptions = () => [
  '## Options of `toBlob`',
  'All are optional. [Export](export.md) lists the types of file, and what each holds.',
  table(
    ['Option', 'Type', 'Meaning'],
    fieldsOf('src/elements/slots.ts', 'BlobOptions').map(({ name, type, description }) => [
      code(name),
      code(type),
      description,
    ]),
  ),
];

const FIRST = ['gl-scene', 'gl-mesh', 'gl-group', 'gl-light', 'gl-texture'];
const rank = ({ tagName }) => FIRST.indexOf(tagName) + 1 || FIRST.length + 1;

/** The text of docs/reference.md. */
export function reference(manifest) {
  const tags = tagsOf(manifest).sort((a, b) => rank(a) - rank(b));
  return paragraphs(
    '# Reference',
    '<!-- Generated from the comments in src by `npm run generate`. -->',
    'Every attribute is live and has a camelCase property, which also takes numbers, arrays and typed arrays. ' +
      'Removing an attribute restores its default.',
    [
      ...tags.map(({ tagName }) => `[${code(`<${tagName}>`)}](#${tagName})`),
      '[`toBlob`](#options-of-toblob)',
    ].join(' · '),
    tags.flatMap(section),
    blobOptions(),
  );
}
