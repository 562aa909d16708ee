import type { GlElement } from '../elements/element.js';
import type { TagHit } from '../elements/slots.js';
import type { Viewport } from '../elements/viewport.js';
import { pick } from './pick.js';

/** A press that moves further than this many pixels is a drag. */
const CLICK_SLOP = 4;
/** Following the pointer over a moving scene takes no more than this share of the time. */
const HOVER_SHARE = 0.1;

const RELAYED =
  'pointerdown pointermove pointerup pointercancel mousedown mousemove mouseup click auxclick dblclick contextmenu';

/** An event like the reader's own, with what was hit. */
function eventLike(
  model: MouseEvent,
  type: string,
  hit: TagHit<GlElement> | null,
  relatedTarget?: Element,
): MouseEvent {
  const spreads = !/enter|leave/.test(type);
  const init: Record<string, unknown> = {};
  for (const name in model) init[name] = model[name as keyof MouseEvent];
  const Type = (type.startsWith('mouse') ? MouseEvent : model.constructor) as typeof MouseEvent;
  const event = new Type(type, {
    ...init,
    bubbles: spreads,
    cancelable: spreads,
    composed: spreads,
    relatedTarget,
  });
  return hit
    ? Object.assign(event, { index: hit.index, point: hit.point, normal: hit.normal, uv: hit.uv })
    : event;
}

/** An element and those around it, up to one that also holds `other`. */
function leftBehind(element: Element, other: Element): Element[] {
  const path = [];
  for (
    let at: Element | null = element;
    at && !at.contains(other) && at.localName !== 'gl-scene';
    at = at.parentElement
  )
    path.push(at);
  return path;
}

/** Tells two elements, one of which holds the other, that the pointer has gone from one to the other. */
function cross(model: MouseEvent, from: Element, to: Element, hit: TagHit<GlElement> | null): void {
  for (const device of ['pointer', 'mouse']) {
    const send = (target: Element, type: string, related: Element): unknown =>
      target.dispatchEvent(eventLike(model, device + type, hit, related));
    send(from, 'out', to);
    for (const element of leftBehind(from, to)) send(element, 'leave', to);
    send(to, 'over', from);
    for (const element of leftBehind(to, from).reverse()) send(element, 'enter', from);
  }
}

const isSame = (a: TagHit<GlElement> | null | undefined, b: TagHit<GlElement> | null): boolean =>
  a?.element === b?.element && a?.index === b?.index;

/** Passes the pointer's events on a canvas to the meshes under it, as if they were boxes on the page. */
export class Relay {
  private hovered: TagHit<GlElement> | null = null;
  /** The last move, while the pointer is over the canvas. */
  private resting?: MouseEvent;
  private press?: { event: MouseEvent; hit: TagHit<GlElement> | null; orbited?: boolean };
  private relayed?: Event;
  private last?: { event: MouseEvent; hit: TagHit<GlElement> | null };
  private restUntil = 0;

  constructor(private readonly viewport: Viewport) {
    const { canvas, element } = viewport;
    const { shadowRoot } = element;
    for (const type of RELAYED.split(' ')) {
      // Before the controls, which keep a drag's events from the page.
      shadowRoot!.addEventListener(
        type,
        (event) => event.target === canvas && this.relay(event as MouseEvent),
        true,
      );
      // The copy has bubbled through the scene already, and the page should hear of each thing once.
      shadowRoot!.addEventListener(type, (event) => event === this.relayed && event.stopPropagation());
    }
    canvas.addEventListener('pointerleave', (event) => {
      this.resting = undefined;
      this.hover(null, event);
    });
    element.addEventListener('gl-frame', () => queueMicrotask(() => this.followScene()));
  }

  private hitAt({ clientX, clientY }: MouseEvent): TagHit<GlElement> | null {
    const { viewport } = this;
    const { left, top, width, height } = viewport.canvas.getBoundingClientRect();
    return pick(
      viewport,
      ((clientX - left) / width) * viewport.box.width,
      ((clientY - top) / height) * viewport.box.height,
    );
  }

  private relay(event: MouseEvent): void {
    const { viewport, press, last } = this;
    const { type } = event;
    const moves = type.endsWith('move');
    if (press && moves && event.buttons && viewport.element.node.values.controls !== 'off')
      press.orbited ||=
        Math.hypot(event.clientX - press.event.clientX, event.clientY - press.event.clientY) > CLICK_SLOP;
    if (press?.orbited && (moves ? event.buttons : /click|menu/.test(type))) return;
    // A mouse event repeats the pointer event before it.
    const hit =
      last?.event.type === type.replace('mouse', 'pointer') && type.startsWith('mouse')
        ? last.hit
        : this.hitAt(event);
    this.last = { event, hit };
    if (type === 'pointerdown') this.press = { event, hit };
    if (type === 'pointermove' || type === 'pointerdown') this.hover(hit, (this.resting = event));
    if (type.endsWith('click')) {
      this.press = undefined;
      if (press && press.hit?.element !== hit?.element) return;
    }
    if (!hit) return;
    const allowed = hit.element.dispatchEvent(eventLike(event, type, hit));
    if (viewport === viewport.driver?.viewport) this.relayed = event;
    // The copy has followed any link around the scene.
    if (!allowed || (type === 'click' && this.relayed === event)) event.preventDefault();
  }

  /** Meshes move under a pointer that does not. */
  private followScene(): void {
    const { resting, press } = this;
    const start = performance.now();
    if (!resting || (press && resting.buttons) || start < this.restUntil) return;
    this.hover(this.hitAt(resting), resting);
    this.restUntil = start + (performance.now() - start) / HOVER_SHARE;
  }

  private hover(hit: TagHit<GlElement> | null, event: MouseEvent): void {
    const { hovered, viewport } = this;
    const { canvas } = viewport;
    const scene = (viewport.driver ?? viewport).element;
    if (isSame(hovered, hit)) return;
    this.hovered = hit;
    const [from, to] = [hovered, hit].map((each) => (each?.element.isConnected ? each.element : scene));
    // The pointer goes by way of what holds both. That makes each copy a thing of its own, and gives React, which
    // reads both entering and leaving from `out`, the right index each time.
    let between: Element = from === scene ? scene : (from.parentElement ?? scene);
    while (between !== scene && (between === to || !between.contains(to)))
      between = between.parentElement ?? scene;
    if (from !== between) cross(event, from, between, hovered);
    if (to !== between) cross(event, between, to, hit);

    // A mesh inherits the hand from a link around it, and the page's CSS may give it any other cursor.
    canvas.style.cursor = hit ? getComputedStyle(hit.element).cursor.replace(/^auto$/, '') : '';
    const titled = hit?.element.closest<HTMLElement>('[title]');
    if (titled) canvas.title = titled.title;
    else canvas.removeAttribute('title');
  }
}
