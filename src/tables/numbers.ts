/** The sign before the decimals. The other one groups thousands. */
export type Mark = '.' | ',';

const MISSING = /^(|NA|N\/A|n\/a|NaN|nan|null|NULL|None|#N\/A|[-–—?.])$/;
const CURRENCY = /^([-+]?)\p{Sc}\s*|\s*\p{Sc}$/u;
const SPACED_THOUSANDS = /(\d)[\s'’](?=\d{3}(\D|$))/g;
const NUMBER = /^([-+]?)([\d.,]*\d[\d.,]*)(e[-+]?\d+)?\s*(%?)$/i;

/** The one doubtful form that whole columns have, since three decimals are common. */
const THREE_DECIMALS = /^-?[1-9]\d{0,2}\.\d{3}$/;

const WITH_MARK: Record<Mark, RegExp> = {
  '.': /^(\d*|[1-9]\d{0,2}(,\d{2,3})*,\d{3})(\.\d*)?$/,
  ',': /^(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d*)?$/,
};

export const isMissing = (text: string): boolean => MISSING.test(text);

/** What a cell's text is worth under each mark. It is NaN under one that cannot read it. */
export function readings(cell: string): Record<Mark, number> | undefined {
  if (THREE_DECIMALS.test(cell)) return { '.': +cell, ',': +cell.replace('.', '') };
  const text = cell
    .replace(/[０-９．，－]/g, (wide) => wide.normalize('NFKC'))
    .replace(/[−–]/g, '-')
    .replace(/^\((.*)\)$/, '-$1')
    .replace(CURRENCY, '$1')
    .replace(SPACED_THOUSANDS, '$1');
  const [, sign, digits, exponent = '', percent] = NUMBER.exec(text) ?? [];
  if (!digits) return;
  const under = (mark: Mark, group: Mark): number =>
    WITH_MARK[mark].test(digits)
      ? +(sign + digits.replaceAll(group, '').replace(',', '.') + exponent) / (percent ? 100 : 1)
      : NaN;
  const both = { '.': under('.', ','), ',': under(',', '.') };
  if (!Number.isNaN(both['.']) || !Number.isNaN(both[','])) return both;
}
