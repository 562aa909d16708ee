import { asFault, type Fault } from '../../problems/fault.js';

type Port = Pick<Worker, 'postMessage' | 'addEventListener'>;
export type Call = <Result>(name: string, ...inputs: unknown[]) => Promise<Result>;
export type Functions = Record<string, (...inputs: never[]) => unknown>;

interface Message {
  id: number;
  name?: string;
  inputs?: never[];
  result?: unknown;
  failure?: Fault;
}

function buffersIn(
  value: unknown,
  found = new Set<ArrayBufferLike>(),
  seen = new Set(),
): Set<ArrayBufferLike> {
  if (ArrayBuffer.isView(value)) found.add(value.buffer);
  else if (value && typeof value === 'object' && !seen.has(value)) {
    seen.add(value);
    for (const part of Object.values(value)) buffersIn(part, found, seen);
  }
  return found;
}

/**
 * Lets the other end of a port call `offered`, and returns a function that calls what the other end offers.
 * Typed arrays are moved, not copied, and whatever is thrown arrives as a fault.
 */
export function connect(port: Port, offered: Functions): Call {
  const waiting: ((answer: Message) => void)[] = [];
  const post = (message: Message) => port.postMessage(message, [...buffersIn(message)] as ArrayBuffer[]);
  port.addEventListener('message', async (event) => {
    const { id, name, inputs } = (event as MessageEvent<Message>).data;
    if (!name) return waiting[id]((event as MessageEvent<Message>).data);
    try {
      post({ id, result: await offered[name](...inputs!) });
    } catch (error) {
      post({ id, failure: asFault(error) });
    }
  });
  return (name, ...inputs) =>
    new Promise((resolve, reject) => {
      const id =
        waiting.push(({ result, failure }) => (failure ? reject(failure) : resolve(result as never))) - 1;
      post({ id, name, inputs: inputs as never[] });
    });
}
