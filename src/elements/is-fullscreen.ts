/** Safari before 16.4 has only the prefixed name. */
export function isFullscreen(element: Element): boolean {
  const root = element.getRootNode() as Document & { webkitFullscreenElement?: Element };
  return (root.fullscreenElement ?? root.webkitFullscreenElement) === element;
}
