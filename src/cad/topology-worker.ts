import { connect } from '../formats/worker/messages.js';
import { topologyOf, type Skin } from './topology.js';

connect(self as unknown as Worker, {
  ping: () => true,
  analyse: (skins: Skin[]) => skins.map(topologyOf),
});
