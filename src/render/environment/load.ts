import { isHdrName, isWebPage, responses } from '../../assets/fetch-file.js';
import { fault, isFault } from '../../problems/fault.js';
import type { TextureSource } from '../../scene/texture.js';
import { isHdr, readHdr, type HdrImage } from './hdr.js';
import { cubeFaces, equirectangular, type Panorama } from './panorama.js';

/** Width over height of an unfolded cube, a strip of faces, or a common photograph. */
const NOT_PANORAMAS = [4 / 3, 3 / 4, 3 / 2, 6, 1 / 6];

type LoadImage = (url: string) => Promise<TextureSource>;

async function loadHdr(url: string, signal: AbortSignal): Promise<HdrImage | undefined> {
  const response = await responses.take(url, signal);
  const bytes = new Uint8Array(await response.arrayBuffer());
  if (isWebPage(response)) throw fault('html-page', url);
  return isHdr(bytes) ? readHdr(bytes, url) : undefined;
}

/** The ending says which reader to try first. The content decides, since a blob: or data: URL may have no ending. */
async function loadEquirectangular(
  url: string,
  loadImage: LoadImage,
  signal: AbortSignal,
): Promise<Panorama> {
  if (/\.(exr|ktx2?|dds|env)([?#]|$)/i.test(url)) throw fault('environment-format', url);
  const named = isHdrName(url);
  const asHdr = async (thrown: unknown): Promise<HdrImage> => {
    const hdr = !named && isFault(thrown) && thrown.code === 'not-an-image' && (await loadHdr(url, signal));
    return hdr || Promise.reject(thrown);
  };
  const image = (named && (await loadHdr(url, signal))) || (await loadImage(url).catch(asHdr));
  const { width, height, warning } = image as TextureSource;
  return {
    ...equirectangular(image),
    warning: NOT_PANORAMAS.includes(width / height) ? fault('environment-shape', width, height) : warning,
  };
}

async function loadFaces(urls: string[], loadImage: LoadImage): Promise<Panorama> {
  const faces = await Promise.all(urls.map((url) => loadImage(url)));
  const side = faces[0].width;
  faces.forEach(({ width, height }, k) => {
    if (width !== side || height !== side) throw fault('environment-faces', urls[k], width, height, side);
  });
  return { ...cubeFaces(faces), warning: faces[0].warning };
}

/** Loads one panorama or six faces. It rejects with a fault. */
export const loadPanorama = (urls: string[], loadImage: LoadImage, signal: AbortSignal): Promise<Panorama> =>
  urls.length > 1 ? loadFaces(urls, loadImage) : loadEquirectangular(urls[0], loadImage, signal);
