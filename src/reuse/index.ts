import type { ReactiveController } from '@lit/reactive-element';
import { html, shownParent } from '../elements/dom.js';
import { IdBinding } from '../elements/id-binding.js';
import { watchTheme } from '../elements/page-colors.js';
import type { SceneDriver } from '../elements/scene-driver.js';
import { GlGroup } from '../elements/tags/group.js';
import { fault, type Fault } from '../problems/fault.js';
import { listenTo } from './echo.js';
import { Mirror, originalOf } from './mirror.js';

// `<gl-group src="#id">`. The content is made again as real tags in the group's shadow root, as SVG's `<use>` does.

/** A few groups that each use the last twice would otherwise never end. */
const MAX_TAGS = 5000;

/** The tags that a scene's groups have made, and the groups that had no room for theirs. */
interface Room {
  tags: number;
  refused: Set<GlGroup>;
}

const rooms = new WeakMap<SceneDriver, Room>();
const reuses = new WeakMap<Element, Reuse>();

const contentOf = (source: Element): ParentNode =>
  source instanceof HTMLTemplateElement ? source.content : source;

class Reuse implements ReactiveController {
  private source?: Element;
  private mirror?: Mirror;
  private stop?: () => void;
  private room?: Room;
  private tags = 0;
  private readonly binding: IdBinding;
  private readonly images = html('div');
  /** Stands for the `src` of a group that is used, which is part of its content. */
  private chained?: GlGroup;

  constructor(private readonly group: GlGroup) {
    this.binding = new IdBinding(group, () => group.node.values.src);
    this.images.style.display = 'contents';
    group.attachShadow({ mode: 'open' }).append(this.images, html('slot'));
    group.addController(this);
    watchTheme(group, () => this.mirror?.restyle());
  }

  hostUpdated(): void {
    const { group, binding } = this;
    const { driver } = group;
    const found = binding.element && originalOf(binding.element);
    const wrong = driver && this.check(found);
    if (driver && !rooms.has(driver)) rooms.set(driver, { tags: 0, refused: new Set() });
    const room = driver && rooms.get(driver);
    const source = room && !wrong ? found : undefined;
    const isSame = source === this.source && room === this.room && !this.mirror?.isReshaped;
    const fits = isSame || this.claim(room, source);
    group.report(
      'src',
      wrong || (!fits && [...room!.refused][0] === group && fault('limit', MAX_TAGS, 'reused')),
    );
    this.show(fits ? source : undefined);
  }

  private check(found?: Element): Fault | false {
    const { id, missing } = this.binding;
    if (missing && /[./]/.test(id!)) return fault('group-file', id!);
    if (missing) return fault('missing-source', id!, this.binding.candidates('gl-group, template'));
    if (!found) return false;
    if (!found.matches('gl-group, template')) return fault('wrong-source', found.localName);
    const path = [found.id];
    for (let up: Element | undefined = this.group; up; up = shownParent(up)) {
      // Set at the top of each group's images.
      const used = reuses.get((up.parentNode as ShadowRoot).host)?.source;
      if (originalOf(up) === found || used === found) return fault('source-cycle', [found.id, ...path]);
      if (used) path.unshift(used.id);
    }
    return false;
  }

  /** Counts a source's tags toward a scene's limit, in place of the last. Returns whether they fit. */
  private claim(room?: Room, source?: Element): boolean {
    const { group, room: before, tags: had } = this;
    if (before) before.tags -= had;
    const wanted = source ? contentOf(source).querySelectorAll('*').length + 1 : 0;
    const fits = !room || room.tags + wanted <= MAX_TAGS;
    this.room = room;
    this.tags = fits ? wanted : 0;
    if (room) room.tags += this.tags;
    const wasRefused = (fits || room !== before) && before?.refused.delete(group);
    if (!fits) room.refused.add(group);
    if (this.tags < had || room !== before || wasRefused) before?.refused.forEach((other) => other.refresh());
    return fits;
  }

  private show(source?: Element): void {
    const { group } = this;
    if (source !== this.source) {
      this.mirror?.clear();
      this.stop?.();
      this.source = source;
      this.mirror = source && new Mirror(contentOf(source), this.images, () => group.refresh());
      this.stop =
        source instanceof GlGroup
          ? listenTo(source, ({ name }) => name === 'src' && group.refresh())
          : undefined;
    }
    this.mirror?.update();
    // The scene's own check sees no misspelt tag in a template.
    if (source instanceof HTMLTemplateElement) group.need('lint', false);
    const next = source instanceof GlGroup ? source.src : undefined;
    if (next) {
      this.chained ??= group.shadowRoot!.insertBefore(new GlGroup(), this.images);
      if (this.chained.getAttribute('src') !== next) this.chained.setAttribute('src', next);
    } else {
      this.chained?.remove();
      this.chained = undefined;
    }
  }
}

export default { attach: (group: GlGroup): void => void reuses.set(group, new Reuse(group)) };
