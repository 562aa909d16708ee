import { ballsVertices } from '../material-balls.js';
import { glScene, modelViewer } from '../pages.js';

// A model of many PBR materials over its shadow, while the camera circles it.

const DISTANCE = 6;
const BOX = 'width:480px;height:360px;background:#fff';

const shownModel = (name, room) => ({
  name,
  figures: ['firstFrame', 'frame', 'cpu', 'fps'],
  vertices: ballsVertices,
  files: () => ['balls.glb', 'room.hdr', 'turned-room.hdr'],
  pictureHeight: 360,
  pages: {
    'gl-scene': () =>
      glScene({
        eye: [],
        body: `<gl-scene style="${BOX}" eye="${DISTANCE}*sin(t*pi/6) 0 ${DISTANCE}*cos(t*pi/6)" show="shadow"
          ${room ? 'environment="/files/room.hdr"' : ''}><gl-mesh src="/files/balls.glb"></gl-mesh></gl-scene>`,
      }),
    'model-viewer': () =>
      modelViewer({
        body: `<model-viewer style="${BOX}" src="/files/balls.glb" ${room ? 'environment-image="/files/turned-room.hdr"' : ''}
          shadow-intensity="1" loading="eager" camera-orbit="0deg 90deg ${DISTANCE}m" min-camera-orbit="auto auto 1m"
          field-of-view="45deg" max-field-of-view="45deg" auto-rotate auto-rotate-delay="0" rotation-per-second="-30deg"></model-viewer>`,
      }),
  },
});

export const shownModels = [
  shownModel('PBR model with a shadow'),
  shownModel('PBR model with a shadow, in an HDR room', true),
];
