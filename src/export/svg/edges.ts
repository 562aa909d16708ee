import { LINES } from '../../geometry/geometry.js';
import { boundsOf } from '../../math/bounds.js';
import { translation } from '../../math/matrices.js';
import type { Frame, RenderView } from '../../render/frame.js';
import { SortBuffer } from '../../render/sort-buffer.js';
import { Pen } from '../../sketch/pen.js';
import { Sketch } from '../../sketch/sketch.js';

const edgeBuffers = new WeakSet<SortBuffer>();

export const isEdgePass = ({ sortBuffer }: Frame): boolean => !!sortBuffer && edgeBuffers.has(sortBuffer);

/** The view with the edges of `show="edges"` as batches of lines, and not in a pass of their own. */
export function withEdgesAsLines(view: RenderView): RenderView {
  const { edges } = view.subjects;
  if (!edges) return view;
  const sketch = new Sketch();
  const sortBuffer = new SortBuffer();
  edgeBuffers.add(sortBuffer);
  let pen: Pen | undefined;
  const draw = (frame: Frame): undefined => {
    if (!pen) {
      pen = new Pen();
      for (const { ends, color, width } of edges.linesOf(frame.scene, frame.camera)) {
        // Measured from the first of them, which keeps their precision.
        const positions = Float32Array.from(ends, (part, k) => part - ends[k % 3]);
        pen.shape({ mode: LINES, positions, bounds: boundsOf(positions) }, translation(ends), {
          color,
          width,
        });
      }
    }
    sketch.draw({ ...frame, sortBuffer }, pen);
  };
  return { ...view, subjects: { ...view.subjects, edges: { ...edges, draw } } };
}
