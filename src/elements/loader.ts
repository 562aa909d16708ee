import type { ReactiveController } from '@lit/reactive-element';
import { forget, lease, type Lease } from '../assets/cache.js';
import { files } from '../assets/files.js';
import { asFault, type Fault } from '../problems/fault.js';
import type { GlElement } from './element.js';

export interface LoadPlan<T> {
  /** The property that a fault is shown with. */
  topic: string;
  /** Names what the attributes ask for now, or nothing. Equal keys share one load. It may throw a fault. */
  key(): string | undefined;
  load(key: string, signal: AbortSignal): Promise<T>;
  /** Takes the asset, or nothing when there is none any more. */
  use(asset?: T): void;
}

/** Loaders whose last load failed, or may have used chosen files. Choosing more is a reason to try them again. */
export const failedLoaders = new Set<{ retry(): void }>();

/** Keeps a tag's file loaded. The last one asked for wins, and none is fetched until its scene is near the screen. */
export class Loader<T> implements ReactiveController {
  private key?: string;
  private held?: Lease<T>;
  private coming?: Lease<T>;
  private turn = 0;
  private work?: Promise<void>;
  private finish?: () => void;
  private waitsFor?: object;
  private fault?: Fault;

  constructor(
    private readonly host: GlElement,
    private readonly plan: LoadPlan<T>,
  ) {
    host.addController(this);
  }

  hostUpdated(): void {
    const { host, plan } = this;
    let key: string | undefined;
    try {
      key = host.scene && plan.key();
      host.report(plan.topic + ' url');
    } catch (thrown) {
      host.report(plan.topic + ' url', asFault(thrown));
    }
    if (key !== this.key || (this.waitsFor && this.waitsFor !== host.scene)) {
      failedLoaders.delete(this);
      // A load that was overtaken must not keep `ready` waiting.
      this.finish?.();
      this.work = new Promise((resolve) =>
        this.load((this.key = key), ++this.turn).finally((this.finish = resolve)),
      );
    }
    // Moving a tag clears its faults.
    host.report(plan.topic + ' load', this.fault);
    if (this.work) host.wait(this.work);
  }

  retry(): void {
    forget(this.key!);
    this.key = undefined;
    this.host.refresh();
  }

  private async load(key: string | undefined, turn: number): Promise<void> {
    const { host, plan } = this;
    this.coming?.release();
    this.fault = this.coming = undefined;
    // Patterns and data: URLs need no download, so even a scene that is never scrolled to can be printed.
    const isFile = key && !/^(data|pattern):/.test(key);
    if (isFile) await (this.waitsFor = host.scene!).wanted;
    if (turn !== this.turn) return;
    this.waitsFor = undefined;
    if (key) this.coming = lease(key, (signal) => plan.load(key, signal));
    let asset: T | undefined;
    let wrong;
    try {
      asset = await this.coming?.asset;
    } catch (thrown) {
      wrong = asFault(thrown);
    }
    if (turn !== this.turn) return;
    this.held?.release();
    this.held = this.coming;
    this.coming = undefined;
    host.report(plan.topic + ' load', (this.fault = wrong));
    if (wrong || (isFile && files.standIn)) failedLoaders.add(this);
    plan.use(asset);
    if (key) host.dispatchEvent(new Event(wrong ? 'error' : 'load'));
  }
}
