import type { Choice } from '../assets/chosen-files.js';
import { acceptDrops, chooseFiles } from '../assets/file-picker.js';
import { addStyles, html } from '../elements/dom.js';
import { useFiles } from '../elements/loader.js';
import type { Owner } from '../elements/owner.js';
import { noticeBoxOf } from '../elements/problem-log.js';
import { noticeLines } from './notice-lines.js';
import { LINE_HEIGHT, noticeStyles } from './styles.js';

/** The share of a scene's height that its notice may cover, though it always gets one line. */
const MAX_SHARE = 0.4;
const FRAME_HEIGHT = 18;
const ACTIONS_HEIGHT = 30;
const ACTIONS_WIDTH = 260;
/** Below this width no words fit beside the buttons. */
const TEXT_WIDTH = 180;

const create = (
  tag: keyof HTMLElementTagNameMap,
  className: string,
  ...children: (Node | string)[]
): HTMLElement => Object.assign(html(tag, '', ...children), { className });

const button = (className: string, text: string, onclick: () => void): HTMLElement =>
  Object.assign(create('button', className, text), { type: 'button', onclick });

function paragraph(message: string): HTMLElement {
  const tag = /^<[^>]*>/.exec(message)?.[0];
  return tag
    ? create('div', '', create('b', '', tag), message.slice(tag.length))
    : create('div', '', message);
}

/** The errors on one scene. What does not fit in a corner of it opens over the page. */
class Notice {
  private lines: string[] = [];
  private open?: AbortController;

  constructor(
    private readonly owner: Owner,
    private readonly box: HTMLElement,
  ) {
    addStyles(owner.element.shadowRoot!, noticeStyles);
    box.lang = 'en';
    box.addEventListener('toggle', (event) => {
      if ((event as ToggleEvent).newState === 'closed') box.removeAttribute('popover');
    });
    // A scene may stand inside a link or a label.
    box.addEventListener('click', (event) => event.preventDefault());
  }

  /** A dismissed notice comes back only for a new error. */
  show(lines: string[], offersFiles: boolean, hasNews: boolean): void {
    const { box } = this;
    if (this.open ? `${lines}` === `${this.lines}` : !hasNews) return;
    this.close();
    this.lines = lines;
    if (!lines.length) return;
    const { signal } = (this.open = new AbortController());
    const messages = create('div', 'messages', ...lines.map(paragraph));
    const more = button('more', 'More', () => {
      // Where there are no popovers, the attribute's styles still spread it over the page.
      box.setAttribute('popover', '');
      box.showPopover?.();
      dismiss.focus();
    });
    const dismiss = button('dismiss', '×', () =>
      box.hasAttribute('popover') ? box.removeAttribute('popover') : this.close(),
    );
    dismiss.setAttribute('aria-label', 'Dismiss');
    box.append(messages, more, dismiss, ...(offersFiles ? [this.offerFiles(signal)] : []));

    const fit = (): void => this.fit(messages, more, offersFiles);
    const resizes = new ResizeObserver(fit);
    resizes.observe(this.owner.element);
    signal.addEventListener('abort', () => resizes.disconnect());
    fit();
  }

  private close(): void {
    this.open?.abort();
    this.open = undefined;
    this.box.removeAttribute('popover');
    this.box.replaceChildren();
  }

  private fit(messages: HTMLElement, more: HTMLElement, offersFiles: boolean): void {
    const { clientWidth, clientHeight } = this.owner.element;
    const room = clientHeight * MAX_SHARE - FRAME_HEIGHT;
    const cramped = offersFiles && (room < ACTIONS_HEIGHT + LINE_HEIGHT || clientWidth < ACTIONS_WIDTH);
    const lines = Math.floor((room - (offersFiles && !cramped ? ACTIONS_HEIGHT : 0)) / LINE_HEIGHT);
    const narrow = clientWidth < TEXT_WIDTH;
    this.box.classList.toggle('cramped', cramped);
    this.box.classList.toggle('narrow', narrow);
    more.textContent = narrow ? 'Error…' : 'More';
    messages.style.setProperty('--lines', `${narrow ? 1 : Math.max(1, lines)}`);
    if (this.box.hasAttribute('popover')) return;
    more.hidden = true;
    more.hidden = !cramped && messages.scrollHeight <= messages.clientHeight + 1;
  }

  private offerFiles(signal: AbortSignal): HTMLElement {
    const take = (choices: (Choice | null)[]): void => this.owner.wait(useFiles(choices));
    acceptDrops(this.owner.element, signal, (isOver) => this.box.classList.toggle('dropping', isOver), take);
    return create(
      'div',
      'actions',
      button('', 'Choose files…', () => chooseFiles(false, take)),
      button('', 'Choose folder…', () => chooseFiles(true, take)),
    );
  }
}

const notices = new WeakMap<Owner, Notice>();

/** Shows a scene's errors on it. `refused` holds the URLs of the local files that it lacks. */
export function showNotice(owner: Owner, refused: string[], hasNews: boolean): void {
  const box = noticeBoxOf(owner);
  if (!box) return;
  if (!notices.has(owner)) notices.set(owner, new Notice(owner, box));
  notices.get(owner)!.show(noticeLines(owner.problems.published, refused), refused.length > 0, hasNews);
}
