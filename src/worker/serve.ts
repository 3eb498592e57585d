import { InputError, messageOf, ModelError } from '../core/errors';
import type { Failure, FromWorker, Method, Params, Result, ToWorker } from '../protocol/worker';

type Handler<M extends Method> = (params: Params<M>, signal: AbortSignal) => Result<M> | Promise<Result<M>>;
export type Handlers = { [M in Method]: Handler<M> };

/** Calls in one lane take turns. Titles have their own, so that they never hold up keyphrases. */
type Lane = 'phrases' | 'titles' | 'other';
const LANES: Partial<Record<Method, Lane>> = {
  keyphrases: 'phrases',
  completions: 'phrases',
  vocabularyFindings: 'phrases',
  titles: 'titles',
};

type Call = Extract<ToWorker, { type: 'call' }>;

/** Queues, runs and cancels calls. Returns the receiver of the extension's messages. */
export function serve(handlers: Handlers, send: (message: FromWorker) => void): (message: ToWorker) => void {
  const waiting: Record<Lane, Map<number, Call>> = { phrases: new Map(), titles: new Map(), other: new Map() };
  const running = new Map<number, AbortController>();
  const busy = new Set<Lane>();

  async function run({ id, method, params }: Call): Promise<void> {
    const controller = new AbortController();
    running.set(id, controller);
    try {
      const result = await (handlers[method] as Handler<Method>)(params, controller.signal);
      send({ type: 'result', id, result });
    } catch (error) {
      const failure = controller.signal.aborted ? 'cancelled' : failureOf(error);
      if (failure === 'bug') send({ type: 'log', line: (error instanceof Error && error.stack) || String(error) });
      send({ type: 'failure', id, failure, message: messageOf(error) });
    } finally {
      running.delete(id);
    }
  }

  async function drain(lane: Lane): Promise<void> {
    busy.add(lane);
    while (waiting[lane].size > 0) {
      // Lets the cancellations that have already arrived thin out the queue.
      await new Promise(setImmediate);
      const [call] = waiting[lane].values();
      if (!call) break;
      waiting[lane].delete(call.id);
      await run(call);
    }
    busy.delete(lane);
  }

  return (message) => {
    const { id } = message;
    if (message.type === 'call') {
      const lane = LANES[message.method] ?? 'other';
      waiting[lane].set(id, message);
      if (!busy.has(lane)) void drain(lane);
    } else if (Object.values(waiting).some((calls) => calls.delete(id))) {
      send({ type: 'failure', id, failure: 'cancelled', message: 'Cancelled.' });
    } else {
      running.get(id)?.abort();
    }
  };
}

function failureOf(error: unknown): Failure {
  return error instanceof InputError ? 'input' : error instanceof ModelError ? 'model' : 'bug';
}
