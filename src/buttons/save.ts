import { download, isCancelled, optionsFor } from '../export/menu/kinds.js';
import { announceMenu, chooseKind, closeMenu } from '../export/menu/menu.js';
import type { Action } from './action.js';

export default {
  label: 'Save',
  icon: 'M12 4v11M7.5 10.5 12 15l4.5-4.5M5 19.5h14',
  attach: (_, button) => announceMenu(button),
  dismiss: closeMenu,
  async press({ element }, button) {
    const { type, ending } = (await chooseKind(button)) ?? {};
    if (!type) return;
    const making = element.toBlob(optionsFor(element, type));
    // A video has a bar of its own.
    if (!type.startsWith('video/')) element.owner.progress.track(making);
    try {
      download(await making, `${element.id || 'scene'}.${ending}`);
    } catch (thrown) {
      if (!isCancelled(thrown)) throw thrown;
    }
  },
} satisfies Action;
