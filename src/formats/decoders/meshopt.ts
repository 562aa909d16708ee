import { MeshoptDecoder } from 'meshoptimizer/decoder';
import { fault } from '../../problems/fault.js';

export async function start(): Promise<typeof MeshoptDecoder> {
  const isReady = await MeshoptDecoder.ready?.then(
    () => true,
    () => false,
  );
  if (!isReady) throw fault('decoder-blocked', 'meshopt');
  return MeshoptDecoder;
}
