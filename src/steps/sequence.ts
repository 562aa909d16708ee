import type { ReactiveController } from '@lit/reactive-element';
import type { Cause } from '../elements/markup.js';
import type { GlSteps } from '../elements/tags/steps.js';
import type { GlViewer } from '../elements/viewer.js';
import { fault } from '../problems/fault.js';
import { scalar } from '../scene/read.js';
import { fireFormEvent } from '../widgets/dom.js';
import { onlyOneNear, Reference } from '../widgets/reference.js';
import { placementAt } from './camera.js';
import { Display } from './display.js';
import { Journey } from './journey.js';
import { StepLinks } from './links.js';
import { settingsAt } from './settings.js';

/** The controller of a `<gl-steps>`. The tag's `value` is the one record of where the reader is. */
export class Sequence implements ReactiveController {
  private readonly reference: Reference;
  private readonly display: Display;
  private readonly links: StepLinks;
  private readonly journey: Journey;
  private readonly edits = new MutationObserver(() => this.tag.refresh());
  /** The step that was last gone to, and its state as text. */
  private shown?: { index: number; state: string };
  /** Whether the address and the scrolling have had their say on where to start. */
  private hasOpened = false;
  private isGoing = false;

  constructor(private readonly tag: GlSteps) {
    const nearby = (): Element | undefined => onlyOneNear(tag, 'gl-scene');
    this.journey = new Journey(tag);
    this.reference = new Reference(tag, {
      attribute: 'for',
      tags: ['scene', 'view'],
      unnamed: nearby,
      // Steps that only move inputs may serve several scenes, or none.
      isNeeded: () => !!nearby() || tag.steps.some(({ eye, target, fov }) => eye ?? target ?? fov),
      changed: (target) => {
        if (tag.isConnected) tag.join(true, target?.driver);
        this.journey.aim(target as GlViewer | undefined);
        this.shown = undefined;
      },
    });
    this.display = new Display(tag, (index) => this.go(index));
    this.links = new StepLinks(tag, (index, reveals) => {
      this.go(index);
      if (reveals) this.display.reveal();
    });
    tag.follow = (cause) => this.follow(cause);
    tag.addController(this);
  }

  private get viewer(): GlViewer | undefined {
    return this.reference.target as GlViewer | undefined;
  }

  hostConnected(): void {
    this.edits.observe(this.tag, { childList: true, subtree: true, attributeFilter: ['hidden'] });
  }

  hostDisconnected(): void {
    this.edits.disconnect();
  }

  hostUpdated(): void {
    const { tag } = this;
    const isParsed = document.readyState !== 'loading';
    if (!tag.isConnected) return;
    // In the scene's log, their problems show on its picture.
    for (const step of tag.steps) if (step.driver !== tag.driver) step.join(true, tag.driver);
    tag.report('steps', isParsed && !tag.steps.length && fault('no-steps'));
    this.show(false);
    if (!this.hasOpened) this.open();
    this.hasOpened ||= isParsed && !!tag.steps.length;
  }

  /** Starts at the step that the address names, or that the page is scrolled to. */
  private open(): void {
    const { tag, display } = this;
    const { addressed } = this.links;
    // A page that is not scrolled leaves the choice to `value`.
    const index = addressed < 0 ? display.scrolling?.find() || tag.index : addressed;
    if (index !== tag.index) tag.value = index;
    if (addressed >= 0) display.reveal();
  }

  /** The reader's move. */
  private go(index: number): void {
    const { tag } = this;
    const isNew = index !== tag.index;
    tag.value = index;
    this.display.speak();
    for (const type of isNew ? ['input', 'change'] : []) fireFormEvent(tag, type);
  }

  private follow(cause: Cause): void {
    if (!this.shown) return;
    // Asking for the present step again leads back from wherever the reader has gone.
    this.show(cause === 'author');
    this.display.scrolling?.reveal();
    if (this.hasOpened) this.links.keepAddress();
  }

  /** Goes to the present step, if it is another or has been edited. */
  private show(again: boolean): void {
    const { tag, viewer, shown } = this;
    const { steps, index } = tag;
    // A step may set the very input that chooses the step.
    if (this.isGoing) return;
    const placement = placementAt(steps, index);
    const settings = settingsAt(steps, index, viewer?.driver?.element ?? tag);
    const state = JSON.stringify([placement, [...settings].map(([{ name }, value]) => [name, value])]);
    const isMove = again || index !== shown?.index;
    this.display.update(viewer);
    if (!isMove && state === shown?.state) return;
    this.shown = { index, state };
    const eases = isMove && shown && this.hasOpened && steps[index];
    this.isGoing = true;
    this.journey.start(placement, settings, eases ? scalar(steps[index].node, 'duration') : 0);
    this.isGoing = false;
  }
}
