import { absoluteUrl } from '../assets/files.js';
import { fetchText } from '../assets/text-file.js';
import { ElementWatcher } from '../elements/element-watcher.js';
import { IdBinding } from '../elements/id-binding.js';
import { Loader } from '../elements/loader.js';
import type { GlShader } from '../elements/tags/shader.js';
import { fault } from '../problems/fault.js';
import { codeIn, tidyGlsl } from './text.js';

/** Tells the cache's keys for shader text from those of an image at the same address. */
const KEY_END = '#glsl';

const loadText = async (key: string, signal: AbortSignal): Promise<string> =>
  tidyGlsl(await fetchText(key.slice(0, -KEY_END.length), signal));

/** The text of one stage, from a child `<script>`, an element named by id, or a file. */
export class StageSource {
  /** Nothing where the stage is left out or its text is not there yet. */
  text?: string;
  /** Whether the stage was asked for, and has no text. */
  absent = false;
  private readonly bound: IdBinding;
  private readonly watcher: ElementWatcher;
  private loaded?: string;
  private readonly refresh = (): void => this.tag.refresh();

  constructor(
    private readonly tag: GlShader,
    private readonly stage: 'vertex' | 'fragment',
  ) {
    this.watcher = new ElementWatcher(
      'input',
      { subtree: true, childList: true, characterData: true, attributeFilter: ['src'] },
      this.refresh,
    );
    this.bound = new IdBinding(tag, () => (this.named?.startsWith('#') ? this.named : undefined));
    new Loader<string>(tag, {
      topic: stage,
      key: () => this.url && absoluteUrl(this.url) + KEY_END,
      load: loadText,
      use: (text) => {
        this.loaded = text;
        tag.refresh();
      },
    });
    tag.addController(this);
  }

  hostUpdated(): void {
    const { tag, bound, named, url, stage } = this;
    const holder = tag.isConnected ? this.findHolder() : undefined;
    this.watcher.watch(holder);
    const text = url ? this.loaded : holder && codeIn(holder);
    this.text = text?.trim() ? text : undefined;
    this.absent = !this.text && !!(named || url);
    tag.report(
      stage + ' id',
      bound.missing && fault('unknown-source', bound.id!, bound.candidates('script,textarea,pre')),
    );
    const blank = named && text !== undefined && !this.text && document.readyState !== 'loading';
    tag.report(stage + ' text', !!blank && fault('shader-blank'));
  }

  hostDisconnected(): void {
    this.watcher.watch();
  }

  private get named(): string | undefined {
    return this.tag.node.values[this.stage] || undefined;
  }

  private get url(): string | undefined {
    const { named } = this;
    return named && !named.startsWith('#') ? named : (this.findHolder()?.getAttribute('src') ?? undefined);
  }

  private findHolder(): HTMLElement | undefined {
    const { tag } = this;
    if (this.named) return this.bound.element;
    const scripts = tag.querySelectorAll<HTMLElement>(`script[type*=${this.stage.slice(0, 4)} i]`);
    return [...scripts].find((script) => script.closest('gl-shader') === tag);
  }
}
