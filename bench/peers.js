import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';

const CACHE = '.cache/peers';

/** The built file of each peer that is not a development dependency. */
const PEERS = {
  'A-Frame': ['aframe@1.8.0', 'dist/aframe-master.min.js'],
  'Babylon.js': ['babylonjs@9.39.0', 'babylon.js'],
  X3DOM: ['x3dom@1.8.3', 'x3dom.js'],
  'model-viewer': ['@google/model-viewer@4.4.0', 'dist/model-viewer.min.js'],
  Plotly: ['plotly.js-gl3d-dist-min@4.1.1', 'plotly-gl3d.min.js'],
};

/** Fetches a peer's package into the ignored cache, once, and returns the path of its script. */
export function peerScript(name) {
  const [spec, file] = PEERS[name];
  const folder = `${CACHE}/${name}`;
  if (!existsSync(`${folder}/package/${file}`)) {
    mkdirSync(folder, { recursive: true });
    const packed = execFileSync('npm', ['pack', spec, '--silent'], { cwd: folder, encoding: 'utf8' }).trim();
    execFileSync('tar', ['xzf', packed], { cwd: folder });
  }
  return `${folder}/package/${file}`;
}
