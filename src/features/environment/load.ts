import { fetchFile, isWebPage } from '../../assets/fetch-file.js';
import { loadImage } from '../../assets/pictures.js';
import { fault, isFault, type Fault } from '../../problems/fault.js';
import type { Picture } from '../../scene/material.js';
import { maxTextureSize } from '../../stage/stage.js';
import { isHdr, readHdr } from './hdr.js';
import { facesSource, panoramaSource, type Source } from './source.js';

export interface LoadedSource {
  source: Source;
  warning?: Fault;
}

/** Width over height of an unfolded cube, a strip of faces, or a common photograph. */
const NOT_PANORAMAS = [4 / 3, 3 / 4, 3 / 2, 6, 1 / 6];

async function loadHdr(url: string, signal: AbortSignal): Promise<Picture | undefined> {
  const response = await fetchFile(url, signal);
  const bytes = new Uint8Array(await response.arrayBuffer());
  if (isWebPage(response)) throw fault('html-page', url);
  return isHdr(bytes) ? readHdr(bytes, url) : undefined;
}

/** The ending says which reader to try first. The content decides, since a blob: or data: URL may have no ending. */
async function loadPanorama(url: string, signal: AbortSignal): Promise<LoadedSource> {
  if (/\.(exr|ktx2?|dds|env)([?#]|$)/i.test(url)) throw fault('environment-format', url);
  const named = /\.hdr([?#]|$)/i.test(url);
  const asHdr = async (thrown: unknown): Promise<Picture> => {
    const hdr = !named && isFault(thrown) && thrown.code === 'not-an-image' && (await loadHdr(url, signal));
    return hdr || Promise.reject(thrown);
  };
  const picture =
    (named && (await loadHdr(url, signal))) || (await loadImage(url, maxTextureSize, signal).catch(asHdr));
  const { width, height, warning } = picture;
  return {
    source: panoramaSource(picture, !picture.source),
    warning: NOT_PANORAMAS.includes(width / height) ? fault('environment-shape', width, height) : warning,
  };
}

async function loadFaces(urls: string[], signal: AbortSignal): Promise<LoadedSource> {
  const faces = await Promise.all(urls.map((url) => loadImage(url, maxTextureSize, signal)));
  const side = faces[0].width;
  faces.forEach(({ width, height }, k) => {
    if (width !== side || height !== side) throw fault('environment-faces', urls[k], width, height, side);
  });
  return { source: facesSource(faces), warning: faces[0].warning };
}

export const loadSource = (urls: string[], signal: AbortSignal): Promise<LoadedSource> =>
  urls.length > 1 ? loadFaces(urls, signal) : loadPanorama(urls[0], signal);
