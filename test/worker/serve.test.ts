import { expect, it, vi } from 'vitest';
import type { FromWorker, Method, Params } from '../../src/protocol/worker';
import { type Handlers, serve } from '../../src/worker/serve';

/** Every call runs until the test finishes it or it is cancelled. */
function server() {
  const running: { id: number; finish(): void }[] = [];
  const sent: FromWorker[] = [];
  const handler = ({ id }: { id: number }, signal: AbortSignal) =>
    new Promise((resolve, reject) => {
      running.push({ id, finish: () => resolve(id) });
      signal.addEventListener('abort', () => reject(signal.reason));
    });
  const handlers = { keyphrases: handler, completions: handler, titles: handler } as unknown as Handlers;
  const receive = serve(handlers, (message) => sent.push(message));
  return {
    running,
    sent,
    call: (id: number, method: Method) =>
      receive({ type: 'call', id, method, params: { id } as unknown as Params<Method> }),
    cancel: (id: number) => receive({ type: 'cancel', id }),
    started: (ids: number[]) => vi.waitFor(() => expect(running.map(({ id }) => id)).toEqual(ids), 50_000),
  };
}

it('has calls for phrases take turns, and never wait for titles', async () => {
  const { call, running, sent, started } = server();
  call(1, 'titles');
  call(2, 'keyphrases');
  call(3, 'completions');
  await started([1, 2]);
  running[1].finish();
  await started([1, 2, 3]);
  expect(sent).toEqual([{ type: 'result', id: 2, result: 2 }]);
});

it('answers a cancelled call once, whether it waits or runs', async () => {
  const { call, cancel, sent, started } = server();
  for (const id of [1, 2, 3]) call(id, 'keyphrases');
  await started([1]);
  for (const id of [2, 1, 2, 1, 99]) cancel(id);
  await started([1, 3]);
  expect(sent).toMatchObject([
    { id: 2, failure: 'cancelled' },
    { id: 1, failure: 'cancelled' },
  ]);
});
