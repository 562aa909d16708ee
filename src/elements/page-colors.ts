import { shownParent } from './dom.js';
import type { GlElement } from './element.js';

/** A colour such as `currentColor` or `var(--accent)`, as it is at this place in the page. */
export function pageColor(tag: GlElement, color: string): string | undefined {
  const probe = document.createElement('span');
  // An inherited value that nobody would ask for tells an undefined variable from a real colour.
  const outer = document.createElement('span');
  outer.append(probe);
  if (/var\(/i.test(color) && !/currentcolor/i.test(color)) outer.style.color = 'rgba(1, 2, 3, 0.4)';
  probe.style.color = color;
  (tag.shadowRoot ?? shownParent(tag) ?? tag).append(outer);
  const computed = getComputedStyle(probe).color;
  outer.remove();
  return probe.style.color && computed !== outer.style.color ? computed : undefined;
}

/** Themes are switched by a class or attribute at the top of the page, or by the system. */
export function watchTheme(tag: GlElement, changed: () => void): void {
  const restyled = new MutationObserver(changed);
  const scheme = matchMedia('(prefers-color-scheme: dark)');
  tag.addController({
    hostConnected() {
      for (const top of [document.documentElement, document.body])
        if (top) restyled.observe(top, { attributes: true });
      scheme.addEventListener('change', changed);
    },
    hostDisconnected() {
      restyled.disconnect();
      scheme.removeEventListener('change', changed);
    },
  });
}
