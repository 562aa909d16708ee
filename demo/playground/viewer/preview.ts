import type { GlElement } from '../../../src/elements/element.js';
import { settle } from '../../../src/elements/owner.js';
import type { GlScene } from '../../../src/index.js';
import { shortened, type Address } from '../shared/addresses.js';
import { onDrop } from '../shared/drops.js';
import { browserReadFiles } from '../shared/files.js';
import type { FromPreview, ToPreview } from '../shared/messages.js';
import { sanitize, type CleanMarkup } from '../shared/sanitize.js';
import { Arrivals } from './arrivals.js';
import { Continuity } from './continuity.js';
import { makeFile } from './make-file.js';
import { remarksOn } from './remarks.js';
import type { Stage } from './stage.js';

/** While files load, what is known so far is told this often. */
const INTERIM_MS = 400;

/** One version of the markup. */
interface Showing {
  turn: number;
  clean: CleanMarkup;
  isDrawn: boolean;
}

const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** The embed page's other job: showing what the playground sends, and telling it what is wrong. */
export class Preview {
  private files: File[] = [];
  private readonly addresses = new Map<File, string>();
  private readonly arrivals: Arrivals;
  private readonly continuity: Continuity;
  private filesTaken?: Promise<unknown>;
  private showing?: Showing;
  private lastReport?: string;
  private reportTimer = 0;

  constructor(
    private readonly stage: Stage,
    private readonly port: MessagePort,
  ) {
    this.arrivals = new Arrivals(stage.root);
    this.continuity = new Continuity(stage);
    port.onmessage = ({ data }: MessageEvent<ToPreview>) => {
      if (data.kind === 'files') this.takeFiles(data.files);
      else if (data.kind === 'show') this.show(data.markup, data.turn);
      else this.make(data.type, data.job);
    };
    // Moving a slider or the camera can mend a problem.
    for (const type of ['gl-problem', 'error', 'input', 'gl-camera'])
      stage.root.addEventListener(type, () => this.reportSoon(), true);
    onDrop((files) => this.send({ kind: 'drop', files }));
  }

  private get scenes(): GlScene[] {
    return [...this.stage.root.querySelectorAll<GlScene>('gl-scene')];
  }

  private send(message: FromPreview): void {
    this.port.postMessage(message);
  }

  private takeFiles(files: File[]): void {
    this.files = files;
    for (const file of files) this.addresses.set(file, URL.createObjectURL(file));
    if (files.length) this.filesTaken = (document.createElement('gl-scene') as GlScene).useFiles(files);
  }

  private async show(markup: string, turn: number): Promise<void> {
    await this.filesTaken;
    const clean = sanitize(markup, true);
    for (const [attribute, file] of browserReadFiles(clean.content, this.files))
      attribute.value = this.addresses.get(file)!;
    // The playground lists the problems itself.
    for (const scene of clean.content.querySelectorAll('gl-scene')) scene.setAttribute('quiet', '');
    this.continuity.across(() => this.stage.show(clean.content));

    const showing: Showing = (this.showing = { turn, clean, isDrawn: false });
    const drawn = this.allDrawn().then(() => (showing.isDrawn = true));
    while (!showing.isDrawn) {
      await Promise.race([drawn, pause(INTERIM_MS)]);
      if (showing !== this.showing) return;
      this.report();
    }
    this.arrivals.allCame();
  }

  /** Waits for every scene and instrument, and for the check of any tag that stands outside them. */
  private allDrawn(): Promise<unknown> {
    const tags = this.stage.elements.filter((element) => 'owner' in element) as GlElement[];
    return Promise.all(tags.map((tag) => ('ready' in tag ? tag.ready : tag.driver || settle(tag, () => {}))));
  }

  private overdue(): Address[] {
    return this.showing!.isDrawn ? [] : this.arrivals.overdue();
  }

  private reportSoon(): void {
    clearTimeout(this.reportTimer);
    this.reportTimer = setTimeout(() => this.showing!.isDrawn && this.report(), INTERIM_MS / 4);
  }

  private report(): void {
    const { stage, files, arrivals } = this;
    const { turn, clean, isDrawn } = this.showing!;
    // Some problems show only in drawing, and the preview may be scrolled out of sight.
    for (const scene of this.scenes) scene.viewport.drawNow();
    const remarks = remarksOn({ stage, clean, files, broken: arrivals.broken(), overdue: this.overdue() });
    const message: FromPreview = { kind: 'remarks', remarks, turn, isDrawn };
    const report = JSON.stringify(message);
    if (report !== this.lastReport) this.send(message);
    this.lastReport = report;
  }

  private async make(type: string, job: number): Promise<void> {
    await this.filesTaken;
    while (!this.showing!.isDrawn && !this.overdue().length) await pause(INTERIM_MS / 4);
    const [scene] = this.scenes;
    const isWhole = this.showing!.isDrawn || !scene?.owner.pending.size;
    const lacks = isWhole ? [] : [...new Set(this.overdue().map(([, address]) => shortened(address)))];
    this.send({ kind: 'made', job, ...(await makeFile(scene, type, lacks)) });
  }
}
