import { fault } from '../../problems/fault.js';
import { connect, type Call, type Functions } from './messages.js';

/** Connects to a worker that offers `ping`. It rejects where the page allows no worker. `done` ends the worker. */
export async function openWorker(
  start: () => Promise<Worker>,
  offered: Functions,
  done: AbortSignal,
): Promise<Call | undefined> {
  const worker = await start();
  if (done.aborted) return void worker.terminate();
  const call = connect(worker, offered);
  const stopped = new Promise<never>((_, reject) => {
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      reject(fault('internal', event.message));
    });
    done.addEventListener('abort', () => {
      worker.terminate();
      reject(done.reason);
    });
  });
  // Arrays are handed over for good, so the worker must first show that it runs.
  await Promise.race([call('ping'), stopped]);
  return <Result>(name: string, ...inputs: unknown[]) =>
    Promise.race([call<Result>(name, ...inputs), stopped]);
}
