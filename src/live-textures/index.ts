import { absoluteUrl } from '../assets/files.js';
import { ElementWatcher } from '../elements/element-watcher.js';
import { IdBinding } from '../elements/id-binding.js';
import { Loader } from '../elements/loader.js';
import type { SceneDriver } from '../elements/scene-driver.js';
import type { Subjects } from '../elements/slots.js';
import type { GlTexture } from '../elements/tags/texture.js';
import { holdsData, imageKey, LIVE_SOURCE, loadImageOf, showSource } from '../elements/texture-files.js';
import { GlViewer } from '../elements/viewer.js';
import { fault } from '../problems/fault.js';
import { REDRAW } from '../scene/dirty.js';
import { idOf } from '../scene/identity.js';
import type { TextureNode } from '../scene/nodes.js';
import type { TextureSource } from '../scene/texture.js';
import { AnimationFinder } from './animation-finder.js';
import { feedsOf, type Feed } from './feed.js';
import { PixelFeed, type PixelSource } from './pixels.js';
import { loadVideo, VideoFileFeed } from './video-file.js';
import { ViewerFeed } from './viewer.js';

const SOURCES = 'img,canvas,video,gl-scene,gl-view';

/** The feeds of elements that are read as colours, and as data. */
const [colorFeeds, dataFeeds] = [0, 1].map(() => new WeakMap<Element, Feed>());

/** An `<img>` is loaded by its address, which shares it and explains a failure. A blob's address may be dead. */
const addressOf = (element?: Element): string | undefined =>
  (element instanceof HTMLImageElement &&
    !element.src.startsWith('blob:') &&
    ((element.complete && element.currentSrc) || element.src)) ||
  undefined;

function feedOf(element: Element | undefined, node: TextureNode): Feed | undefined {
  if (!element?.matches(SOURCES) || addressOf(element)) return;
  const asStored = element instanceof HTMLImageElement && holdsData(node);
  const feeds = asStored ? dataFeeds : colorFeeds;
  if (!feeds.has(element))
    feeds.set(
      element,
      element instanceof GlViewer ? new ViewerFeed(element) : new PixelFeed(element as PixelSource, asStored),
    );
  return feeds.get(element);
}

/** Gives a `<gl-texture>` the picture of an element, a video file or an animated image. */
class LiveTexture {
  private readonly bound: IdBinding;
  private readonly watcher: ElementWatcher;
  private readonly animation: AnimationFinder;
  /** A still image, or a video. */
  private loaded?: TextureSource | VideoFileFeed;
  private feed?: Feed;
  private driver?: SceneDriver;
  private shown?: TextureSource;
  private failed = false;
  private readonly refresh = (): void => this.texture.refresh();

  constructor(private readonly texture: GlTexture) {
    this.watcher = new ElementWatcher('load', { attributeFilter: ['src', 'srcset'] }, this.refresh);
    this.animation = new AnimationFinder(texture);
    this.bound = new IdBinding(texture, () => (this.src.startsWith('#') ? this.src : undefined));
    new Loader<TextureSource | VideoFileFeed>(texture, {
      topic: 'src live',
      key: () => {
        const address = addressOf(this.bound.element);
        // Each scene plays its own copy of a video, on its own clock.
        if (this.isVideoFile) return `${absoluteUrl(this.src)}\n${idOf(texture.driver!)}`;
        return address && imageKey(address, texture.node);
      },
      load: (key, signal) =>
        /\n\d+$/.test(key) ? loadVideo(key.split('\n')[0], signal) : loadImageOf(key, signal),
      use: (loaded) => {
        this.loaded = loaded;
        this.hostUpdated();
      },
    });
    texture.addController(this);
  }

  hostUpdated(): void {
    const { texture, bound, loaded, animation } = this;
    const { element } = bound;
    const { driver, node } = texture;
    const [video, still] = loaded instanceof VideoFileFeed ? [loaded] : [undefined, loaded ?? node.still];
    const blobAddress = element instanceof HTMLImageElement && !addressOf(element) ? element.src : undefined;
    animation.follow(blobAddress || still?.frames);
    texture.report('src frames', animation.fault);
    const onClock = animation.feed ?? video;
    const feed = driver && (animation.feed ?? feedOf(element, node) ?? video);
    if (feed !== this.feed || driver !== this.driver) {
      this.feed?.remove(texture);
      feed?.add(texture, driver!);
      this.feed = feed;
      this.driver = driver;
      node.setTimed('video', feed && feed === onClock ? REDRAW : 0);
      driver?.invalidate();
    }
    this.watcher.watch(element instanceof HTMLImageElement ? element : undefined);
    const wrong = bound.missing
      ? fault('unknown-source', bound.id!, bound.candidates(SOURCES))
      : element && !element.matches(SOURCES)
        ? fault('live-source', element.localName)
        : feed?.fault;
    texture.report('src live', wrong);
    if (wrong && !this.failed) texture.dispatchEvent(new Event('error'));
    this.failed = !!wrong;

    const source = feed ? (feed.available ? feed.source : undefined) : still;
    if (source === this.shown) return;
    // The source may be a file's by now.
    if (source || node.source === this.shown) showSource(texture, source);
    if (source && feed && feed !== onClock) texture.dispatchEvent(new Event('load'));
    this.shown = source;
  }

  private get src(): string {
    return this.texture.node.values.src ?? '';
  }

  private get isVideoFile(): boolean {
    return LIVE_SOURCE.test(this.src) && !this.src.startsWith('#');
  }
}

export default {
  attach: (texture: GlTexture) => void new LiveTexture(texture),
  update: (gpu, scene) => feedsOf.get(scene)?.forEach((feed) => feed.prepare(gpu, scene)),
  viewersShownIn: (scene) =>
    [...(feedsOf.get(scene) ?? [])].flatMap((feed) => (feed instanceof ViewerFeed ? feed.viewer : [])),
} satisfies Subjects['liveTextures'];
