import { code, paragraphs, table } from './markdown.js';
import { importSource } from './source.js';

/** The text of docs/messages.md. */
export async function messages() {
  const { catalog } = await importSource('src/problems/catalog/index.ts');
  const entries = Object.entries(catalog).sort(([a], [b]) => a.localeCompare(b, 'en'));
  const list = (wanted) =>
    table(
      ['Code', 'Meaning'],
      entries.filter(([, { level }]) => level === wanted).map(([name, { summary }]) => [code(name), summary]),
    );
  return paragraphs(
    '# Messages',
    '<!-- Generated from src/problems/catalog by `npm run generate`. -->',
    'Every problem has a code from this page, and a message that gives the tag, the value, what was expected and ' +
      'the fix. `scene.problems` lists what is wrong now as `{ level, code, message, element }`, and a ' +
      '`gl-problem` event announces each. The rest of the scene still draws.',
    '## Errors',
    'Something is not drawn as asked. It shows in a notice on the scene, unless that is `quiet`, and in the console.',
    list('error'),
    '## Warnings',
    'These go to the console alone.',
    list('warning'),
  );
}
