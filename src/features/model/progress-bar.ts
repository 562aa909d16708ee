import { css } from '@lit/reactive-element';
import type { GlElement } from '../../elements/element.js';
import type { GlScene } from '../../elements/scene.js';
import type { Progress } from './download.js';

const REFRESH_MS = 100;

/** It fades in late, so that a quick load shows nothing. */
const styles = css`
  [part='progress'] {
    position: absolute;
    inset: 0;
    width: min(50%, 240px);
    margin: auto;
    animation: gl-progress 0.2s 0.2s backwards;
  }
  @keyframes gl-progress {
    from {
      opacity: 0;
    }
  }
`;

const loads = new Map<string, Progress>();
const waiting = new Map<GlElement, string>();
const bars = new Map<GlScene, HTMLProgressElement>();
let timer = 0;

/** Says which load a tag is waiting for, if any. */
export function setAwaited(element: GlElement, key?: string): void {
  if (key) waiting.set(element, key);
  else waiting.delete(element);
}

/** Runs a load, with a bar on each scene that waits for it. */
export async function withProgressBar<T>(key: string, load: (progress: Progress) => Promise<T>): Promise<T> {
  const progress = { received: 0, expected: 0 };
  loads.set(key, progress);
  timer ||= setInterval(showBars, REFRESH_MS);
  try {
    return await load(progress);
  } finally {
    if (loads.get(key) === progress) loads.delete(key);
    if (!loads.size) {
      clearInterval(timer);
      timer = 0;
    }
    if (bars.size) showBars();
  }
}

function showBars(): void {
  const byScene = new Map<GlScene, Set<Progress>>();
  for (const [{ scene }, key] of waiting)
    if (scene && loads.has(key)) byScene.set(scene, (byScene.get(scene) ?? new Set()).add(loads.get(key)!));
  for (const [scene, bar] of bars) if (!byScene.has(scene) && bars.delete(scene)) bar.remove();
  for (const [scene, awaited] of byScene) {
    const sum = (name: (progress: Progress) => number) =>
      [...awaited].reduce((total, each) => total + name(each), 0);
    const share = sum((each) => each.received) / sum((each) => each.expected);
    const bar = bars.get(scene) ?? addBar(scene);
    // With no length announced, and while the model is unpacked, the bar only shows that work goes on.
    if (share < 1) bar.value = share;
    else bar.removeAttribute('value');
  }
}

function addBar(scene: GlScene): HTMLProgressElement {
  const sheets = scene.shadowRoot!.adoptedStyleSheets;
  if (!sheets.includes(styles.styleSheet!)) sheets.push(styles.styleSheet!);
  const bar = scene.addPart('progress', 'progress');
  bar.ariaLabel = 'Loading';
  bars.set(scene, bar);
  return bar;
}
