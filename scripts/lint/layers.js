import { dirname, relative, resolve } from 'node:path';

const TABLE = 'scripts/lint/import-table.js';

/** The folder of src that holds a file, such as 'render/pbr'. For a file at its top, it is ''. */
const folderOf = (file) => relative('src', dirname(file)).replaceAll('\\', '/');

/** An ESLint rule that holds the folders of src to a table of what each may import. */
export const layers = {
  meta: { schema: [{ type: 'object' }] },
  create(context) {
    const [table] = context.options;
    const folders = Object.keys(table);
    const from = folderOf(context.filename);

    function whyNot(to) {
      if (!table[from]) return `src/${from} needs a row in ${TABLE}.`;
      if (!table[from].includes(to))
        return `src/${from} may not import from src/${to}. The table is in ${TABLE}.`;
      if (!folders.slice(0, folders.indexOf(from)).includes(to))
        return `src/${to} must come before src/${from} in ${TABLE}, or the folders could import each other in a circle.`;
    }

    function check(node) {
      const source = node.source ?? node.argument?.literal;
      if (!source?.value?.startsWith?.('.')) return;
      const to = folderOf(resolve(dirname(context.filename), source.value));
      const message = from && to !== from && whyNot(to);
      if (message) context.report({ node: source, message });
    }

    return {
      'ImportDeclaration, ImportExpression, TSImportType, ExportNamedDeclaration, ExportAllDeclaration':
        check,
    };
  },
};
