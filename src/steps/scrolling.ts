import { addRules, shownParent } from '../elements/dom.js';
import type { GlSteps } from '../elements/tags/steps.js';
import type { GlViewer } from '../elements/viewer.js';

/** A step begins when its top has passed this share of the room for reading. */
const LINE = 0.6;
/** A link puts a step's top this many CSS pixels past that line. */
const PAST_LINE = 12;
/** A picture above the captions takes at most this share of the height. */
const PICTURE_SHARE = 0.55;
/** The page may make it taller. Then the line is placed as if it took no more than this. */
const MOST_COVERED = 0.8;
/** A picture that has been left behind waits this far above the screen, where it is not drawn. */
const OUT_OF_SIGHT = 200;

function* ancestorsOf(element: Element): Generator<Element> {
  for (let up = shownParent(element); up; up = shownParent(up)) yield up;
}

/** The top and the height of what shows of the box in which an element scrolls. */
function scrollportOf(element: Element): [top: number, height: number] {
  for (const up of ancestorsOf(element))
    if (
      up !== document.documentElement &&
      up.scrollHeight > up.clientHeight &&
      up.clientHeight <= innerHeight &&
      /auto|scroll/.test(getComputedStyle(up).overflowY) &&
      // The body's own scrolling is the window's, unless the root has one too.
      (up !== document.body || getComputedStyle(document.documentElement).overflowY !== 'visible')
    )
      return [up.getBoundingClientRect().top, up.clientHeight];
  // Unlike the window's height, this stays as a phone's bars come and go.
  return [0, Math.min(document.documentElement.clientHeight, innerHeight)];
}

function colorBehind(element: Element): string {
  const colors = [...ancestorsOf(element)].map((up) => getComputedStyle(up).backgroundColor);
  return colors.find((color) => !/^rgba|\/|transparent/.test(color)) ?? 'Canvas';
}

/** Rules that stop a picture at a place below the top of a scrollport. In a grid, a sticky box cannot leave its own row. */
function holdAbove(picture: Element, top: number, place: number): string {
  const parent = shownParent(picture);
  if (!parent || !getComputedStyle(parent).display.includes('grid')) return `position:sticky;top:${place}px`;
  const ownTop = picture.getBoundingClientRect().top - (parseFloat(getComputedStyle(picture).top) || 0);
  return `position:relative;top:${Math.max(0, top + place - ownTop)}px`;
}

const rulesOf = new WeakMap<GlViewer, (text: string) => void>();

/** `mode="scroll"`: keeps the picture in sight while the captions pass, and finds the one that is being read. */
export class Scrolling {
  private readonly listening = new AbortController();
  // A change of size from within an observer is an error on the page.
  private readonly resizes = new ResizeObserver(() => setTimeout(() => this.follow()));
  private rules = '';
  /** The step that was at the line when it last looked. */
  private read?: number;

  constructor(
    private readonly tag: GlSteps,
    private readonly panel: HTMLElement,
    readonly viewer: GlViewer | undefined,
    private readonly go: (index: number) => void,
  ) {
    const options = { signal: this.listening.signal, capture: true, passive: true };
    for (const root of new Set([document, tag.getRootNode()]))
      root.addEventListener('scroll', () => this.follow(), options);
    addEventListener('resize', () => this.follow(), options);
    for (const box of [tag, viewer]) if (box) this.resizes.observe(box);
  }

  /** The step at the line. While the captions are not laid out there is none. */
  find(): number | undefined {
    const { tag } = this;
    if (!tag.getClientRects().length) return;
    const line = this.layOut();
    return (this.read = Math.max(
      0,
      tag.steps.findLastIndex((step) => step.getBoundingClientRect().top <= line),
    ));
  }

  /** Scrolls the present step to the line. */
  reveal(): void {
    const { tag } = this;
    if (this.find() === tag.index) return;
    tag.steps[tag.index]?.scrollIntoView({ behavior: 'instant' });
    this.find();
  }

  end(): void {
    this.listening.abort();
    this.resizes.disconnect();
    this.setRules('');
  }

  private follow(): void {
    const { read } = this;
    const index = this.listening.signal.aborted ? undefined : this.find();
    if (index !== undefined && index !== read && index !== this.tag.index) this.go(index);
  }

  /** Returns the height of the line, from the window's top. */
  private layOut(): number {
    const { tag, viewer, panel } = this;
    const [top, height] = scrollportOf(tag);
    const text = tag.getBoundingClientRect();
    const picture = viewer?.getBoundingClientRect();
    const isBeside = !picture || picture.right <= text.left + 1 || picture.left >= text.right - 1;
    const isAbove = !isBeside && !!(viewer!.compareDocumentPosition(tag) & Node.DOCUMENT_POSITION_FOLLOWING);
    const covered = isAbove ? Math.min(picture.height, height * MOST_COVERED) : 0;
    const line = covered + (height - covered) * LINE;
    panel.style.setProperty('--gl-step-room', `${height - covered}px`);
    panel.style.setProperty('--gl-step-line', `${line - PAST_LINE}px`);
    if (viewer?.parentNode?.contains(tag)) {
      // It leaves with the last caption, though its parent may go on.
      const leaving = Math.max(text.bottom - top, -OUT_OF_SIGHT) - picture!.height;
      const place = Math.min(isAbove ? 0 : Math.max(0, (height - picture!.height) / 2), leaving);
      const rules = isAbove
        ? `${holdAbove(viewer, top, place)};z-index:1;max-height:${height * PICTURE_SHARE}px;background:${colorBehind(viewer)}`
        : `position:sticky;top:${place}px;align-self:start`;
      this.setRules(`@media screen{:host{${rules}}}`);
    }
    return top + line;
  }

  /** They are the host's, so any rule of the page wins. */
  private setRules(text: string): void {
    const { viewer } = this;
    if (!viewer || text === this.rules) return;
    if (!rulesOf.has(viewer)) rulesOf.set(viewer, addRules(viewer.shadowRoot!));
    rulesOf.get(viewer)!((this.rules = text));
  }
}
