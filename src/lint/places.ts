import { shownParent } from '../elements/dom.js';
import type { GlMember } from '../elements/member.js';
import type { FaultAbout } from '../elements/problem-log.js';
import type { GlScene } from '../elements/tags/scene.js';
import { fault, type Fault } from '../problems/fault.js';
import { ShaderNode } from '../scene/nodes.js';
import { recheckWhenDefined, unknownTag } from './tags.js';

/** Tags that stand in no scene, and the scene that tells of each. */
const stranded = new Map<GlMember, GlScene>();

/** The scene that a tag was probably meant for: the last one before it, else the first. */
function nearestScene(member: Element): GlScene | undefined {
  const root = member.getRootNode() as Document;
  // The page's own list is kept by the browser, which matters for thousands of tags.
  const scenes = [
    ...(root.getElementsByTagName?.('gl-scene') ?? root.querySelectorAll('gl-scene')),
  ] as GlScene[];
  const precedes = (scene: Element): number =>
    member.compareDocumentPosition(scene) & Node.DOCUMENT_POSITION_PRECEDING;
  return scenes.findLast(precedes) ?? scenes[0];
}

/** Why a tag has no scene. Nothing is wrong yet while an element around it may still bring one, with a slot. */
function whyOutside(member: GlMember): Fault | undefined {
  for (let up = shownParent(member); up; up = shownParent(up)) {
    const name = up.localName;
    const misspelt = unknownTag(up);
    if (misspelt?.details[0] === '<gl-scene>') return fault('misspelt-scene', name);
    if (name.includes('-') && !name.startsWith('gl-') && !customElements.get(name))
      return void recheckWhenDefined(member, name);
    if (name === 'gl-view') return fault('inside-view');
  }
  return fault('stranded-tag');
}

function whyMisplaced(member: GlMember): Fault | undefined {
  const { swallowedBy, node, localName } = member;
  const isTexture = localName === 'gl-texture';
  // A misspelt tag around it has a message of its own, which covers this.
  if (swallowedBy && !customElements.get(swallowedBy.localName)) return;
  if (!node.parent && isTexture) return fault('texture-outside-mesh');
  if (!node.parent && node instanceof ShaderNode && node.values.as !== 'effect')
    return fault('shader-outside-mesh');
  if (swallowedBy)
    return fault('swallowed-tag', swallowedBy.localName, !isTexture && localName !== 'gl-shader');
}

/** Reports a tag that stands outside every scene, outside its mesh, or inside a tag that holds none. */
export function checkPlace(member: GlMember): void {
  const { driver, node, isConnected } = member;
  // Of a stranded group or mesh and all that is in it, the outermost tag speaks.
  const outside = isConnected && !driver && !node.parent ? whyOutside(member) : undefined;
  const teller = outside?.code === 'stranded-tag' ? nearestScene(member) : undefined;
  const before = stranded.get(member);
  if (teller) stranded.set(member, teller);
  else stranded.delete(member);
  if (teller !== before)
    for (const each of [before, teller]) {
      each?.need('lint', false);
      each?.refresh();
    }
  member.report('place', driver ? whyMisplaced(member) : !teller && outside);
}

/** The stranded tags that a scene tells of, since they have no notice of their own. */
export const strandedNear = (scene: GlScene): FaultAbout[] =>
  [...stranded].flatMap(([about, teller]) => (teller === scene ? { ...fault('stranded-tag'), about } : []));
