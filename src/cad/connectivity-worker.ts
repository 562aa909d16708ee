import { connect } from '../formats/worker/messages.js';
import { connectivityOf, type TriangleSoup } from './connectivity.js';

connect(self as unknown as Worker, {
  ping: () => true,
  analyse: (soups: TriangleSoup[]) => soups.map(connectivityOf),
});
