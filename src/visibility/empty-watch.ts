import { css } from '@lit/reactive-element';
import { addStyles } from '../elements/dom.js';
import { framesItself } from '../elements/frames-itself.js';
import { isPlainlyInView } from '../elements/plainly-in-view.js';
import type { Viewport, ViewportObserver } from '../elements/viewport.js';
import { describeEmpty, explainEmpty, type EmptyReason } from '../problems/catalog/empty-picture.js';
import { fault } from '../problems/fault.js';
import type { RenderView } from '../render/frame.js';
import { sampleMotion } from '../scene/framing.js';
import { MeshNode } from '../scene/nodes.js';
import { numbers } from '../scene/read.js';
import type { Scene } from '../scene/scene.js';
import { isBlank } from './blank.js';
import { frameCrowd } from './crowd.js';
import { isAllCulled, reasonsIn, shouldShow } from './reasons.js';

/** A picture in motion is judged no more often than this, and once more when it has been still for as long. */
const INTERVAL_MS = 500;
const TOPIC = 'view';
const WAY_BACK = 'Nothing is in view. Double-click, or press Home, to reset.';

// The note waits a moment, so that it does not flash up in a script's transition. An error's notice takes its place.
const styles = css`
  [part='empty'] {
    inset: 0;
    width: fit-content;
    height: fit-content;
    max-width: min(max(75%, 20em), 30em, 100%);
    max-height: 100%;
    box-sizing: border-box;
    overflow: hidden;
    margin: auto;
    animation: wait 0.6s steps(1);
  }
  @keyframes wait {
    from {
      opacity: 0;
    }
  }
  [part='notice']:is(.quiet, :not(:empty)) ~ [part='empty'] {
    display: none;
  }
`;

const lacksModel = ({ nodes }: Scene): boolean =>
  [...nodes].some(
    (node) => node instanceof MeshNode && node.values.src && node.source && !node.primitives.length,
  );

/** Says why a viewport's picture shows none of the meshes. */
export class EmptyWatch implements ViewportObserver {
  private note?: HTMLElement;
  private judgedAt = -Infinity;
  private restTimer = 0;
  /** Each set of reasons that could have hidden the meshes, when the pixels showed that it did not. */
  private readonly disproved = new Set<string>();

  constructor(private readonly viewport: Viewport) {}

  drawn(): void {
    const { transient } = this.viewport;
    clearTimeout(this.restTimer);
    if (transient) this.restTimer = setTimeout(() => this.judgeAtRest(), INTERVAL_MS);
    if (!transient || performance.now() - this.judgedAt > INTERVAL_MS) this.judge(transient);
    else if (this.note?.hidden === false && isPlainlyInView(this.viewport.renderView())) this.clear();
  }

  /** A picture that moves or is out of date is judged when it is next drawn. */
  private judgeAtRest(): void {
    const { driver, dirty, halted } = this.viewport;
    if (driver && !driver.moving && !dirty && !halted) this.judge(false);
  }

  private judge(inMotion: boolean): void {
    const { viewport, disproved } = this;
    const { element, canvas, controls } = viewport;
    const view = viewport.renderView();
    this.judgedAt = performance.now();
    if (!view.scene.batches.size) return this.clear();
    if (isPlainlyInView(view)) return this.seen();
    if (frameCrowd(viewport, view)) return;
    // Reading pixels stalls the GPU, so a motion that has shown something is trusted until there is a new doubt.
    if (inMotion && disproved.size && shouldShow(view)) return;
    const reasons = reasonsIn(view);
    const suspicion = `${[...reasons].sort()}`;
    const isCulled = isAllCulled(view);
    if (inMotion && !isCulled && disproved.has(suspicion)) return;
    const blank = isBlank(canvas, numbers(view.viewNode, 'background'));
    if (!blank && !isCulled) {
      disproved.add(suspicion);
      return this.seen();
    }
    disproved.clear();
    // A video's turn may well pass behind a sheet.
    if (lacksModel(view.scene) || viewport.driver!.playback.isStepped) return this.clear();
    if (controls.handling?.moved) return this.show(blank && WAY_BACK);
    if (this.comesIntoView(view)) return this.clear();

    const [reason] = reasons;
    const { owner } = element;
    const isAutomatic = framesItself(viewport);
    // What the reader did with an input is no mistake in the markup.
    const isReaders = viewport.hasShown && !!owner.inputs?.users.size;
    element.report(
      TOPIC,
      !isReaders && !this.isExplained(reason) && fault('nothing-in-view', reason, isAutomatic),
    );
    this.show(blank && (isReaders ? describeEmpty(reason) : explainEmpty(reason, isAutomatic)));
  }

  /** Whether the meshes may come into view as time passes. */
  private comesIntoView(view: RenderView): boolean {
    const { viewport } = this;
    const { scene, width, height } = view;
    if (!viewport.driver!.animated) return false;
    let comes = false;
    const look = (): void => {
      // A rig would bring the scene back to the clock's time.
      const camera = viewport.rig ? view.camera : viewport.renderView().camera;
      comes ||= shouldShow({ scene, camera, width, height });
    };
    sampleMotion(scene, true, look, scene.time);
    return comes;
  }

  /** Another fault, such as a shader's, is the likelier cause of what has no other. */
  private isExplained(reason: EmptyReason): boolean {
    const { faults } = this.viewport.element.owner.problems;
    const isVague = reason === 'unknown' || reason === 'no-size' || reason === 'edge-on';
    return isVague && [...faults.values()].some((held) => [...held.keys()].some((topic) => topic !== TOPIC));
  }

  private seen(): void {
    this.viewport.hasShown = true;
    this.clear();
  }

  private clear(): void {
    this.viewport.element.report(TOPIC);
    this.show(false);
  }

  private show(text: string | false): void {
    const { viewport } = this;
    if (!text && !this.note) return;
    addStyles(viewport.element.shadowRoot!, styles);
    const note = (this.note ??= viewport.addBadge('empty'));
    note.hidden = !text;
    if (text && note.textContent !== text) note.textContent = text;
  }
}
