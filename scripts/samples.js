// npm run samples: makes the demo's models. They are data: URLs, because a page opened from disk cannot fetch a file.
// A figure asks for one as "data:;name=housing.stl;base64,", and this fills in the rest.
import { readFileSync, writeFileSync } from 'node:fs';
import { armillary } from './samples/armillary.js';
import { finishes } from './samples/finishes.js';
import { housing } from './samples/housing.js';
import { pavilion } from './samples/pavilion.js';
import { robot } from './samples/robot.js';

const SAMPLES = {
  'armillary.glb': ['model/gltf-binary', armillary],
  'finishes.glb': ['model/gltf-binary', finishes],
  'housing.stl': ['model/stl', housing],
  'pavilion.svg': ['image/svg+xml', pavilion],
  'robot.glb': ['model/gltf-binary', robot],
};

function urlOf(name) {
  const [type, bytes] = SAMPLES[name];
  return `data:${type};name=${name};base64,${Buffer.from(bytes).toString('base64')}`;
}

for (const file of ['demo/models.html', 'demo/samples.js']) {
  const text = readFileSync(file, 'utf8');
  writeFileSync(
    file,
    text.replace(/data:[\w/+-]*;name=([\w.]+);base64,[\w+/=]*/g, (_, name) => urlOf(name)),
  );
}
