import type { Action } from './action.js';
import { immersive } from './immersive.js';

export default (): Action =>
  immersive('immersive-vr', {
    label: 'View in VR',
    icon: 'M4 6h16a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2h-4.5l-2-3h-3l-2 3H4a2 2 0 0 1-2-2V8a2 2 0 0 1 2-2zM7 11.5h1M16 11.5h1',
  });
