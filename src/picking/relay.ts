import { isDrag } from '../elements/controls.js';
import type { GlElement } from '../elements/element.js';
import { hasReactHandler } from '../elements/react-handlers.js';
import type { TagHit } from '../elements/slots.js';
import type { Viewport } from '../elements/viewport.js';
import { pick } from './pick.js';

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
function sendCrossing(model: MouseEvent, from: Element, to: Element, hit: TagHit<GlElement> | null): void {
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

/**
 * Sends a `pointerdown` to a mesh, and says whether one of the scene's own tags prevented its default. A carousel
 * around the scene may prevent that of every press, which must not stop the orbit.
 */
function isTakenByTags(mesh: GlElement, press: MouseEvent): boolean {
  const scene = mesh.driver!.element;
  let taken: boolean | undefined;
  const note = (): void => {
    const path = press.composedPath();
    const tags = path.slice(0, path.indexOf(scene) + 1);
    // React runs their handlers later, from its root.
    if (!tags.some((tag) => hasReactHandler(tag, /onPointerDown/))) taken = press.defaultPrevented;
  };
  scene.addEventListener(press.type, note);
  mesh.dispatchEvent(press);
  scene.removeEventListener(press.type, note);
  return taken ?? press.defaultPrevented;
}

interface Press {
  event: MouseEvent;
  hit: TagHit<GlElement> | null;
  /** Whether the controls have it, so that moving it moves the camera. */
  controlled: boolean;
  orbited?: boolean;
}

/** Passes the pointer's events on a canvas to the meshes under it, as if they were boxes on the page. */
export class Relay {
  private hovered: TagHit<GlElement> | null = null;
  /** The last move, while the pointer is over the canvas. */
  private resting?: MouseEvent;
  private press?: Press;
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
    const { viewport, last } = this;
    const { type } = event;
    if (this.isForControls(event as PointerEvent)) return;
    const { press } = this;
    // A mouse event repeats the pointer event before it.
    const repeats = last?.event.type === type.replace('mouse', 'pointer') && type.startsWith('mouse');
    // The controls keep the end of a press from the page, so only the mesh that had its start can pass it on.
    const hit =
      press?.controlled && /up|cancel/.test(type) ? press.hit : repeats ? last.hit : this.hitAt(event);
    this.last = { event, hit };
    if (type === 'pointermove' || type === 'pointerdown') this.hover(hit, (this.resting = event));
    if (type === 'pointerdown')
      this.press = { event, hit, controlled: viewport.element.node.values.controls !== 'off' };
    if (type.endsWith('click')) {
      this.press = undefined;
      if (press && press.hit?.element !== hit?.element) return;
    }
    // A listener for the crossing may have removed the mesh.
    if (!hit?.element.driver) return;
    const copy = eventLike(event, type, hit);
    const isContested = type === 'pointerdown' && this.press!.controlled;
    const prevented = isContested ? isTakenByTags(hit.element, copy) : !hit.element.dispatchEvent(copy);
    if (isContested && prevented) this.press!.controlled = false;
    if (viewport === viewport.driver?.viewport) this.relayed = event;
    // The copy has followed any link around the scene.
    if (prevented || (type === 'click' && this.relayed === event)) event.preventDefault();
  }

  /** Whether an event belongs to a drag of the camera, of which meshes hear nothing. */
  private isForControls(event: PointerEvent): boolean {
    const { press } = this;
    const { type } = event;
    if (!press?.controlled) return false;
    const isSecondFinger = event.pointerType === 'touch' && !event.isPrimary;
    if (type === 'pointerdown' ? !isSecondFinger : type === 'pointermove' && !event.buttons) {
      this.press = undefined;
      return false;
    }
    const moves = type.endsWith('move') && event.buttons > 0;
    if (!press.orbited && (isSecondFinger || (moves && isDrag(press.event, event)))) this.withdraw(press);
    return press.orbited || moves;
  }

  /** Ends a press where it began, so that nothing that heard its start, such as a carousel, sees it move. */
  private withdraw(press: Press): void {
    const { event, hit } = press;
    press.orbited = true;
    // Many listeners wait for the release alone, and mouse events have no cancel.
    const ends = [
      'pointercancel',
      'pointerup',
      ...(this.last?.event.type === 'mousedown' ? ['mouseup'] : []),
    ];
    for (const type of ends) hit?.element.dispatchEvent(eventLike(event, type, hit));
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
    if (from !== between) sendCrossing(event, from, between, hovered);
    if (to !== between) sendCrossing(event, between, to, hit);

    // A mesh inherits the hand from a link around it, and the page's CSS may give it any other cursor.
    canvas.style.cursor = hit ? getComputedStyle(hit.element).cursor.replace(/^auto$/, '') : '';
    const titled = hit?.element.closest<HTMLElement>('[title]');
    if (titled) canvas.title = titled.title;
    else canvas.removeAttribute('title');
  }
}
