/**
 * Runs in every benchmark page before its own scripts, and watches it from outside, the same way for every
 * library: how long its frame callbacks take, and how much they draw.
 */
export function installProbe() {
  const requestFrame = requestAnimationFrame.bind(window);
  const probe = (window.probe = { requests: 0, draws: 0, frames: [], longestTask: 0, contexts: new Set() });
  let frame;

  for (const type of [WebGL2RenderingContext, WebGLRenderingContext])
    for (const [name, countAt, copiesAt] of [
      ['drawArrays', 2],
      ['drawElements', 1],
      ['drawArraysInstanced', 2, 3],
      ['drawElementsInstanced', 1, 4],
    ]) {
      const draw = type.prototype[name];
      if (!draw) continue;
      type.prototype[name] = function (a, b, c, d, e) {
        probe.draws++;
        if (probe.last !== this) probe.contexts.add((probe.last = this));
        // A shadow map, which has all the vertices too, may be drawn before the first picture can be.
        const isAside =
          window.PICTURE_HEIGHT &&
          !probe.drawnAt &&
          this.getParameter(this.VIEWPORT)[3] !== window.PICTURE_HEIGHT;
        if (frame && !window.WAITS_FOR_IMAGE && !isAside)
          frame.vertices += (countAt === 1 ? b : c) * (copiesAt ? (copiesAt === 3 ? d : e) : 1);
        draw.call(this, a, b, c, d, e);
      };
    }

  // A picture is not whole until its image is on it.
  for (const name of window.WAITS_FOR_IMAGE ? ['texImage2D', 'texSubImage2D'] : []) {
    const upload = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (...call) {
      if (call.at(-1)?.width >= 256) window.WAITS_FOR_IMAGE = false;
      upload.apply(this, call);
    };
  }

  /** Returns once the GPU has done all that it was given. */
  probe.finish = () => {
    for (const gl of probe.contexts) gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    return performance.now();
  };

  window.requestAnimationFrame = (callback) => {
    probe.requests++;
    return requestFrame((stamp) => {
      if (frame?.stamp !== stamp) probe.frames.push((frame = { stamp, busy: 0, vertices: 0 }));
      const start = performance.now();
      callback(stamp);
      // Promise jobs that the callback started are part of its work.
      queueMicrotask(() => {
        frame.busy += performance.now() - start;
        if (probe.drawnAt || frame.vertices < window.WHOLE_PICTURE) return;
        probe.drawnAt = performance.now();
        probe.firstFrame = probe.finish();
      });
    });
  };

  probe.nextFrame = () => new Promise(requestFrame);

  if (PerformanceObserver.supportedEntryTypes.includes('longtask'))
    new PerformanceObserver((list) => {
      for (const { startTime, duration } of list.getEntries()) {
        // The probe's own wait for the GPU is not the library's.
        const waited = startTime < probe.drawnAt && probe.drawnAt < startTime + duration;
        probe.longestTask = Math.max(
          probe.longestTask,
          duration - (waited ? probe.firstFrame - probe.drawnAt : 0),
        );
      }
    }).observe({ type: 'longtask' });
}
