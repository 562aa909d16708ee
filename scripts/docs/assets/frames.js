// Fits each example's frame to its content. Pages from disk cannot read each other, so the example tells its height.
if (document.currentScript.hasAttribute('data-manual'))
  addEventListener('message', ({ source, data }) => {
    for (const frame of document.querySelectorAll('iframe'))
      if (frame.contentWindow === source) frame.style.height = `${data}px`;
  });
else
  new ResizeObserver(([{ contentRect }]) => parent.postMessage(Math.ceil(contentRect.height), '*')).observe(
    document.documentElement,
  );
