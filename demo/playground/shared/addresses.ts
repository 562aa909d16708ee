import { readablePath } from '../../../src/assets/chosen-files.js';
import { elementsIn } from './elements-in.js';
import { ADDRESS_ATTRIBUTES } from './policy.js';

/** `environment` and `skybox` also take keywords and names of inputs, or six addresses. */
const LISTS = /^(environment|skybox)$/;

function addressesIn({ name, value }: Attr): string[] {
  const whole = value.trim();
  if (!LISTS.test(name)) return whole && !whole.startsWith('#') ? [whole] : [];
  const parts = whole.split(/,?\s+/);
  return (parts.length === 6 ? parts : [whole]).filter((part) => /[./:]/.test(part) && isNaN(+part));
}

/** A file that markup asks for, with the attribute that does. */
export type Address = [attribute: Attr, address: string];

export const addressesOf = (content: ParentNode): Address[] =>
  elementsIn(content)
    .flatMap(({ attributes }) => [...attributes].filter(({ name }) => ADDRESS_ATTRIBUTES.includes(name)))
    .flatMap((attribute) => addressesIn(attribute).map((address): Address => [attribute, address]));

export function replaceAddress([attribute, address]: Address, by: string): void {
  const parts = attribute.value.trim() === address ? [address] : attribute.value.split(/(,?\s+)/);
  attribute.value = parts.map((part) => (part === address ? by : part)).join('');
}

/** Whether an address is a name alone, which only this draft or this site can answer. */
export const isRelative = (address: string): boolean => !/^([a-z][a-z\d+.-]*:|\/\/)/i.test(address);

/** An address as a file manager would show it, from the playground's folder. Another site's stays as it is. */
export function pathOf(address: string): string {
  if (!isRelative(address) && !isOwn(address)) return address;
  try {
    const [path, folder] = [address, '.'].map((each) => readablePath(new URL(each, location.href).href));
    return path.startsWith(folder) ? path.slice(folder.length) : path;
  } catch {
    return address;
  }
}

/** Whether a URL is one for which a draft's file can stand in. */
export const isOwn = (url: string): boolean =>
  url.startsWith(location.protocol === 'file:' ? 'file:' : `${location.origin}/`);

const MAX_SHOWN = 80;

export const shortened = (address: string): string =>
  address.length > MAX_SHOWN ? `${address.slice(0, MAX_SHOWN)}…` : address;
