import { make } from '../shared/dom.js';
import {
  INTERRUPTED,
  PREVIEW_QUERY,
  type FromPreview,
  type MadeFile,
  type ToPreview,
} from '../shared/messages.js';
import type { Remark } from '../shared/sanitize.js';
import { withPlaces } from './syntax.js';

/** Typing pauses this long before the picture follows. */
const PAUSE_MS = 250;

interface Listeners {
  onRemarks(remarks: Remark[]): void;
  onDrop(files: File[]): void;
}

/** The playground's end of the preview. Its container is `aria-busy` until the last markup is drawn. */
export class PreviewFrame {
  private port?: MessagePort;
  private turn = 0;
  private timer = 0;
  private unsent?: string;
  private lastJob = 0;
  /** Who waits for each file that is being made. */
  private readonly jobs = new Map<number, (made: MadeFile) => void>();

  constructor(
    private readonly container: HTMLElement,
    private readonly listeners: Listeners,
  ) {}

  /** Starts a new frame, since a page cannot be made to forget a file. */
  restart(markup: string, files: File[]): void {
    const { port1, port2 } = new MessageChannel();
    const frame = make('iframe', { title: 'Preview', src: `embed.html${PREVIEW_QUERY}` });
    // A page on disk has no origin to share with its frame, which then lacks these unless all are named.
    frame.setAttribute('allow', 'fullscreen *; xr-spatial-tracking *');
    // A page on disk has no origin to name.
    const origin = location.protocol === 'file:' ? '*' : location.origin;
    // It is white until its script has run, which would flash on a dark page.
    frame.style.opacity = '0';
    const connect = (): void => {
      frame.style.opacity = '';
      frame.contentWindow!.postMessage('', origin, [port2]);
    };
    frame.addEventListener('load', connect, { once: true });
    this.container.replaceChildren(frame);
    this.hangUp();
    this.port = port1;
    port1.onmessage = ({ data }) => this.receive(data);
    this.send({ kind: 'files', files });
    this.show(markup);
    this.flush();
  }

  /** Ends the frame, and puts something else in its place. */
  stop(standIn: Element): void {
    this.hangUp();
    this.unsent = undefined;
    this.container.replaceChildren(standIn);
    this.container.setAttribute('aria-busy', 'false');
  }

  get isDrawn(): boolean {
    return this.container.getAttribute('aria-busy') === 'false';
  }

  show(markup: string): void {
    this.turn++;
    this.unsent = markup;
    this.container.setAttribute('aria-busy', 'true');
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush(), PAUSE_MS);
  }

  makeFile(type: string): Promise<MadeFile> {
    const job = ++this.lastJob;
    this.flush();
    this.send({ kind: 'make', type, job });
    return new Promise<MadeFile>((resolve) => this.jobs.set(job, resolve)).finally(() =>
      this.jobs.delete(job),
    );
  }

  private hangUp(): void {
    this.port?.close();
    for (const answer of this.jobs.values()) answer({ failure: INTERRUPTED, lacks: [] });
  }

  private flush(): void {
    if (this.unsent !== undefined)
      this.send({ kind: 'show', markup: withPlaces(this.unsent), turn: this.turn });
    this.unsent = undefined;
  }

  private send(message: ToPreview): void {
    this.port!.postMessage(message);
  }

  private receive(message: FromPreview): void {
    if (message.kind === 'made') this.jobs.get(message.job)?.(message);
    else if (message.kind === 'drop') this.listeners.onDrop(message.files);
    else if (message.turn === this.turn) {
      this.listeners.onRemarks(message.remarks);
      this.container.setAttribute('aria-busy', `${!message.isDrawn}`);
    }
  }
}
