import { fault } from '../problems/fault.js';
import { COPIES, PRIMITIVES } from '../scene/dirty.js';
import { MAX_DEPTH, type SceneNode } from '../scene/node.js';
import type { MemberValues } from '../scene/values.js';
import { condition } from '../values/kinds.js';
import { USES_INSTANCE } from '../values/value.js';
import { allViewports } from './all-viewports.js';
import { attribute, type SwitchInput } from './attribute.js';
import { shownParent } from './dom.js';
import { GlElement, POINTER_EVENT } from './element.js';
import { hasReactHandler } from './react-handlers.js';
import type { SceneDriver } from './scene-driver.js';

/** A tag that is part of a scene. */
export class GlMember extends GlElement {
  /** @internal Set on tags that belong to the nearest mesh around them. */
  static dressesMesh = false;
  /** @internal */
  static override pickedEvents = POINTER_EVENT;

  // Setting `onclick` and its like must load picking too.
  static {
    for (const name in GlElement.prototype)
      if (name.startsWith('on') && POINTER_EVENT.test(name))
        Object.defineProperty(this.prototype, name, {
          get(this: GlMember) {
            return Reflect.get(GlElement.prototype, name, this);
          },
          set(this: GlMember, handler) {
            Reflect.set(GlElement.prototype, name, handler, this);
            this.need('picking', false);
          },
        });
  }

  static override get observedAttributes(): string[] {
    return [...super.observedAttributes, 'hidden'];
  }

  /** @internal */
  declare readonly node: SceneNode & { values: MemberValues };

  /** Whether it is there. A formula decides for each copy, and may use `t`. */
  @attribute(condition, true, { dirty: COPIES, mayUse: USES_INSTANCE }) declare visible: SwitchInput;

  /** @internal The tag, other than a scene or a group, that this one was written inside. */
  declare swallowedBy?: Element;

  override attributeChangedCallback(name: string, old: string | null, text: string | null): void {
    if (name !== 'hidden') return super.attributeChangedCallback(name, old, text);
    this.node.hidden = text !== null;
    if (text) this.need('lint', false);
    this.node.markDirty(PRIMITIVES);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    place(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.join(false);
  }
}

/** Where a member stands, as the tags around it say. */
interface Place {
  driver?: SceneDriver;
  parent?: SceneNode;
  swallowedBy?: Element;
  isLinked?: boolean;
}

const dressesMesh = (member: GlMember): boolean => (member.constructor as typeof GlMember).dressesMesh;

/** Tags around it may not be defined yet, so they go by their names. */
function findPlace(member: GlMember): Place {
  const dresses = dressesMesh(member);
  let swallowedBy: Element | undefined;
  let isLinked = false;
  for (let up = shownParent(member); up; up = shownParent(up)) {
    const name = up.localName;
    const { driver, node } = up as Partial<GlElement>;
    if (name === 'gl-scene') return { driver, parent: undefined, swallowedBy, isLinked };
    if (dresses ? name === 'gl-mesh' : name === 'gl-group' || name === 'gl-axes')
      return { driver, parent: node, swallowedBy, isLinked };
    if (name === 'a') isLinked = true;
    if (!name.startsWith('gl-')) continue;
    swallowedBy ??= up;
    // A placed tag has made the same search, which spares a long walk up a run of self-closed ones.
    if (driver && !dresses && up instanceof GlMember && !dressesMesh(up))
      return { driver, parent: node!.parent, swallowedBy, isLinked };
  }
  return { swallowedBy, isLinked };
}

/** Puts a member into the scene, and the group or mesh, that it stands in. */
export function place(member: GlMember): void {
  const { driver, parent, swallowedBy, isLinked } = findPlace(member);
  const { node } = member;
  if (!member.markup.live || driver !== member.driver || parent !== node.parent)
    member.join(true, driver, parent);
  if (swallowedBy || member.swallowedBy) member.swallowedBy = swallowedBy;
  if (!driver || swallowedBy || (dressesMesh(member) && !parent)) member.need('lint', false);
  // A scene tells of a tag that is stranded outside it, so its `ready` must wait for that.
  if (!driver) for (const { element } of allViewports()) element.need('lint', false);
  if (isLinked || member.onclick || hasReactHandler(member, POINTER_EVENT)) member.need('picking', false);
  member.report('depth', node.depth === MAX_DEPTH + 1 && fault('limit', MAX_DEPTH, 'levels of groups'));
}

/** Visits the members under an element in the order in which they are shown, leaving out scenes within it. */
export function forEachMember(root: Element, visit: (member: GlMember) => void): void {
  // A stack, since a run of self-closed tags nests deeper than calls can.
  const stack = [root];
  for (let element; (element = stack.pop());) {
    if (element instanceof GlMember) visit(element);
    // Of our own tags, only a group has others in its shadow root.
    const gl = /^gl-(?!group)/.test(element.localName);
    if (element !== root && element.localName === 'gl-scene') continue;
    const slotted = (element as HTMLSlotElement).assignedElements?.();
    if (slotted?.length) stack.push(...slotted.reverse());
    else
      for (
        let child = ((!gl && element.shadowRoot) || element).lastElementChild;
        child;
        child = child.previousElementSibling
      )
        stack.push(child);
  }
}
