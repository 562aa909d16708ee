import { tagOf } from '../elements/element.js';
import type { GlLabel } from '../elements/tags/label.js';
import type { GlOutput } from '../elements/tags/formulas.js';
import { isCovered } from '../labels/cover.js';
import { MAX_LABEL_COPIES } from '../labels/label-copies.js';
import { outputText } from '../labels/output-text.js';
import { transformPoint, type Matrix } from '../math/matrices.js';
import { clamp } from '../math/vectors.js';
import type { Camera } from '../scene/camera.js';
import type { Scene } from '../scene/scene.js';
import { worldMatrix } from '../scene/transform.js';
import type { Lettering } from './card.js';
import { Rationed } from './rationed.js';
import { facing, type Sign } from './signs.js';

const COVERED_OPACITY = 0.35;
/** In CSS pixels. A headset blurs what is smaller. */
const SIZES = [14, 64];

function textIn(node: Node, label: GlLabel, instance: number): string {
  if (node instanceof Text) return node.data.replace(/\s+/g, ' ');
  if (!(node instanceof Element) || node.matches('[hidden],style,script,select,annotation')) return '';
  const { localName } = node;
  if (localName === 'gl-output') return outputText(node as GlOutput, label.node, instance);
  if (localName.startsWith('gl-') && node !== label) return '';
  const text = [...node.childNodes].map((child) => textIn(child, label, instance)).join('');
  return /^(br|p|div|li|h\d)$/.test(localName) ? `\n${text}\n` : text;
}

function lookOf(label: GlLabel): Omit<Lettering, 'text'> | undefined {
  const { display, fontStyle, fontWeight, fontSize, fontFamily, color, backgroundColor } =
    getComputedStyle(label);
  const size = clamp(parseFloat(fontSize) || 0, SIZES[0], SIZES[1]);
  const font = `${fontStyle} ${fontWeight} ${size}px ${fontFamily}`;
  return display === 'none' ? undefined : { font, size, color, backdrop: backgroundColor };
}

/** The text of a scene's labels, as signs at their points. */
export class Labels {
  private readonly opacities = new Rationed<number[]>();

  constructor(private readonly scene: Scene) {}

  /** `camera` is that of an eye. */
  signs(toRoom: Matrix, eyes: number[], camera: Camera): Sign[] {
    const { scene } = this;
    const pins: { face: Lettering; point: number[] }[] = [];
    for (const node of scene.nodes) {
      const label = tagOf(node) as GlLabel | undefined;
      const look = label?.localName === 'gl-label' && node.shown && lookOf(label);
      for (let instance = 0; look && instance < Math.min(node.count, MAX_LABEL_COPIES); instance++) {
        const point = [...worldMatrix(label.node, instance).subarray(12, 15)];
        const text = textIn(label, label, instance)
          .replace(/\s*\n\s*/g, '\n')
          .trim();
        if (text && !scene.subjects.axes?.cutsOff(label.node, point))
          pins.push({ face: { ...look, text }, point });
      }
    }
    const opacities = this.opacities.get(pins.length, () =>
      pins.map(({ point }) => (isCovered(scene, camera, point) ? COVERED_OPACITY : 1)),
    );
    return pins.map(({ face, point }, k) => ({
      ...facing(face, transformPoint(toRoom, point), eyes),
      opacity: opacities[k],
    }));
  }
}
