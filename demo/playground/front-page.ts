// From disk a browser ignores a link's `download`, and shows the file. So there the front page saves the script itself.
import { download } from '../../src/export/menu/kinds.js';
import { libraryText } from './exports/library.js';
import { byId } from './shared/dom.js';

const link = byId<HTMLAnchorElement>('download');

if (location.protocol === 'file:')
  link.addEventListener('click', (event) => {
    event.preventDefault();
    libraryText([]).then(
      (text) => download(new Blob([text], { type: 'text/javascript' }), link.download),
      () => location.assign(link.href),
    );
  });
