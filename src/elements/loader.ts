import type { ReactiveController } from '@lit/reactive-element';
import { forget, lease, type Lease, type Progress } from '../assets/cache.js';
import type { Supply } from '../assets/chosen-files.js';
import { responses } from '../assets/fetch-file.js';
import { absoluteUrl, files } from '../assets/files.js';
import { asFault, type Fault } from '../problems/fault.js';
import type { GlElement } from './element.js';
import type { SceneDriver } from './scene-driver.js';
import type { SubjectName } from './slots.js';
import {
  isMended,
  loadSubject,
  subjectListeners,
  subjectOrError,
  subjects,
  type SubjectListener,
} from './subjects.js';

export interface LoadPlan<T> {
  /** The property that a fault is shown with. */
  topic: string;
  /** How long a load may take before it gets a progress bar. */
  patienceMs?: number;
  /** Names what the attributes ask for now, or nothing. Equal keys share one load. It may throw a fault. */
  key(): string | undefined;
  load(key: string, signal: AbortSignal, progress: Progress): Promise<T>;
  /** Loads what else this one tag needs of an asset before it can use it. */
  prepare?(asset: T): Promise<void>;
  /** What was wrong with an asset that could be used all the same. */
  faultsIn?(asset: T): Fault[];
  /** Takes the asset, or nothing when there is none any more. */
  use(asset?: T): void;
}

/** Loaders whose last load failed, or may have used chosen files. Choosing more is a reason to try them again. */
const retriable = new Set<{ retry(): void }>();

/** Makes the reader's files serve every scene on the page, and loads again what lacked them. */
export async function useFiles(supply: Supply): Promise<string[]> {
  const { addChosenFiles } = await subjectOrError('chosenFiles');
  const paths = await addChosenFiles(supply);
  for (const loader of [...retriable]) loader.retry();
  return paths;
}

/** Starts a tag's file while the subject that will read it is still on its way. */
export function downloadEarly(
  tag: GlElement,
  subject: SubjectName,
  srcNow: () => string | null | undefined,
): void {
  if (subjects[subject] || !srcNow()) return;
  const arrival = loadSubject(subject);
  const begin = (): void => {
    const src = tag.driver && !subjects[subject] && srcNow();
    if (src && !/^(#|data:)/.test(src)) responses.begin(absoluteUrl(src), arrival);
  };
  // The subject reports what is wrong with the address.
  tag.driver?.wanted.then(begin).catch(() => {});
}

/** Keeps a tag's file loaded. The last one asked for wins, and none is fetched until its scene is near the screen. */
export class Loader<T> implements ReactiveController, SubjectListener {
  private key?: string;
  private held?: Lease<T>;
  private coming?: Lease<T>;
  private turn = 0;
  private work?: Promise<void>;
  private abandon?: () => void;
  private waitsFor?: SceneDriver;
  private fault?: Fault;
  /** What its last load said of code that did not arrive. */
  private lacks: Fault[] = [];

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
      key = host.driver && plan.key();
      host.report(plan.topic + ' url');
    } catch (thrown) {
      host.report(plan.topic + ' url', asFault(thrown));
    }
    if (key !== this.key || (this.waitsFor && this.waitsFor !== host.driver)) {
      retriable.delete(this);
      subjectListeners.delete(this);
      // A load that was overtaken must not keep `ready` waiting.
      this.abandon?.();
      this.work = new Promise((resolve) =>
        this.load((this.key = key), ++this.turn).finally((this.abandon = resolve)),
      );
    }
    // Moving a tag clears its faults.
    host.report(plan.topic + ' load', this.fault);
    if (this.work) host.owner.wait(this.work);
  }

  retry(): void {
    forget(this.key!);
    this.key = undefined;
    this.host.refresh();
  }

  /** Heard only after a load that lacked some code. */
  subjectSettled(): void {
    if (this.lacks.some(isMended)) this.retry();
  }

  private async load(key: string | undefined, turn: number): Promise<void> {
    const { host, plan } = this;
    this.coming?.release();
    this.fault = this.coming = undefined;
    // Patterns and data: URLs need no download, so even a scene that is never scrolled to can be printed.
    const isFile = key && !/^(data|pattern):/.test(key);
    if (isFile) await (this.waitsFor = host.driver!).wanted;
    if (turn !== this.turn) return;
    this.waitsFor = undefined;
    if (key) this.coming = lease(key, (signal, progress) => plan.load(key, signal, progress));
    if (isFile) host.owner.progress.track(this.work!, this.coming!.progress, plan.patienceMs);
    let asset: T | undefined;
    let wrong;
    try {
      asset = await this.coming?.asset;
      if (asset && plan.prepare) await plan.prepare(asset);
    } catch (thrown) {
      wrong = asFault(thrown);
    }
    if (turn !== this.turn) return;
    this.held?.release();
    this.held = this.coming;
    this.coming = undefined;
    host.report(plan.topic + ' load', (this.fault = wrong));
    if (wrong || (isFile && files.standIn)) retriable.add(this);
    this.lacks = (wrong ? [wrong] : (asset && plan.faultsIn?.(asset)) || []).filter(lacksCode);
    if (this.lacks.length) subjectListeners.add(this);
    plan.use(asset);
    if (key) host.dispatchEvent(new Event(wrong ? 'error' : 'load'));
    // The code may have come while the rest was loading.
    this.subjectSettled();
  }
}

const lacksCode = ({ code }: Fault): boolean => code === 'missing-chunk' || code === 'missing-decoder';
