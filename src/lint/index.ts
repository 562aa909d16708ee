import { tagOf, type GlElement } from '../elements/element.js';
import { GlMember } from '../elements/member.js';
import { reportAll } from '../elements/problem-log.js';
import type { GlScene } from '../elements/tags/scene.js';
import { checkAttributes } from './attributes.js';
import { watchHiddenInputs } from './hidden-inputs.js';
import { checkEffects } from './no-effect.js';
import { checkPageContent } from './page-content.js';
import { checkPlace, strandedNear } from './places.js';
import { unknownTags } from './tags.js';

// The full check of the markup. The first script loads it only for a tag that looks suspect.

/** A declared attribute refreshes its tag by itself. The rest, misspelt or mended, need this. */
function refreshForUndeclared(records: MutationRecord[]): void {
  for (const { target, attributeName } of records)
    if (!(target as GlElement).markup.declarationOf(attributeName!)) (target as GlElement).refresh();
}

let attributeChanges: MutationObserver | undefined;

function watchScene(scene: GlScene): () => void {
  const contentChanges = new MutationObserver(() => scene.refresh());
  contentChanges.observe(scene, { childList: true, subtree: true });
  const checkInputs = watchHiddenInputs(scene);
  return () => {
    reportAll(scene, 'lint content', [
      ...checkPageContent(scene),
      ...unknownTags(scene),
      ...strandedNear(scene),
    ]);
    checkInputs();
    for (const node of scene.driver?.scene.nodes ?? []) checkEffects(tagOf(node)!);
  };
}

function attach(element: GlElement): void {
  const checkScene = element.localName === 'gl-scene' ? watchScene(element as GlScene) : undefined;
  attributeChanges ??= new MutationObserver(refreshForUndeclared);
  attributeChanges.observe(element, { attributes: true });
  element.addController({
    hostUpdated() {
      if (document.readyState === 'loading')
        return document.addEventListener('readystatechange', () => element.refresh(), { once: true });
      if (element instanceof GlMember) checkPlace(element);
      if (!element.isConnected) return;
      checkAttributes(element);
      checkScene?.();
      if (element.localName === 'gl-group' && element.shadowRoot)
        reportAll(element, 'lint content', unknownTags(element, element.shadowRoot));
    },
  });
}

export default { attach, checkEffects };
