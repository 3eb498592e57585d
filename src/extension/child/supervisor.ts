import { type ChildProcess, fork } from 'node:child_process';
import { InputError, ModelError } from '../../core/errors';
import type { Log } from '../../core/suggestion';
import type { FromWorker, Method, Params, Result, ToWorker, WorkerEvent, WorkerOptions } from '../../protocol/worker';

const FAULTS_BEFORE_GIVING_UP = 3;
const FAULT_MEMORY_MS = 5 * 60_000;

/** The child process died or hung. */
class ProcessError extends Error {
  override readonly name = 'ProcessError';
}

export function isCancellation(error: unknown): boolean {
  return error instanceof Error && error.name === 'AbortError';
}

export type ChildEvent = WorkerEvent | { type: 'fault'; message: string; gaveUp: boolean } | { type: 'stopped' };

export interface SupervisorOptions {
  /** What the author is told has failed, such as "model process". */
  name: string;
  script: string;
  /** Asked anew at each start. */
  workerOptions(): WorkerOptions;
  /** How long the child may be silent while it has work. */
  hangMs: number;
  /** How long it lives without work. */
  idleMs: number;
  log: Log;
  onEvent?(event: ChildEvent): void;
}

export interface Caller {
  call<M extends Method>(method: M, params: Params<M>, signal?: AbortSignal): Promise<Result<M>>;
}

interface Pending {
  message: ToWorker;
  resolve(result: unknown): void;
  reject(error: Error): void;
}

/** Runs a worker: starts it on first use, starts it again when it dies, ends it when it hangs or idles. */
export class Supervisor implements Caller {
  private child?: ChildProcess;
  private readonly pending = new Map<number, Pending>();
  /** Oldest first. Includes cancelled calls, since a child can hang in one of those too. */
  private readonly unanswered = new Set<number>();
  private nextId = 1;
  private timer?: NodeJS.Timeout;
  private faultTimes: number[] = [];
  private gaveUp?: ProcessError;

  constructor(private readonly options: SupervisorOptions) {}

  call<M extends Method>(method: M, params: Params<M>, signal?: AbortSignal): Promise<Result<M>> {
    if (this.gaveUp) return Promise.reject(this.gaveUp);
    if (signal?.aborted) return Promise.reject(cancellation());
    const id = this.nextId++;
    const cancel = (): void => {
      this.take(id)?.reject(cancellation());
      this.post({ type: 'cancel', id });
    };
    signal?.addEventListener('abort', cancel);
    return new Promise<unknown>((resolve, reject) => {
      const message: ToWorker = { type: 'call', id, method, params };
      this.pending.set(id, { message, resolve, reject });
      this.send(message);
    }).finally(() => signal?.removeEventListener('abort', cancel)) as Promise<Result<M>>;
  }

  /** Forgets past faults. The calls that are under way go to a new child. */
  restart(): void {
    this.gaveUp = undefined;
    this.faultTimes = [];
    this.stop();
    this.resend();
  }

  dispose(): void {
    this.gaveUp = new ProcessError(`The ${this.options.name} has been shut down.`);
    this.stop();
    this.rejectAll(cancellation());
  }

  private send(message: ToWorker): void {
    this.child ??= this.start();
    if (this.unanswered.add(message.id).size === 1) this.watch();
    this.post(message);
  }

  private post(message: ToWorker): void {
    // A write fails only when the child is gone, and its exit tells why.
    if (this.child?.connected) this.child.send(message, () => {});
  }

  private start(): ChildProcess {
    const { name, script, log } = this.options;
    const child = fork(script, [JSON.stringify(this.options.workerOptions())], {
      // The extension host's own flags, such as its debugging port, are not for the child.
      execArgv: [],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    log(`Started the ${name} (process ${child.pid}).`);
    const whileCurrent =
      <Args extends unknown[]>(listener: (...args: Args) => void) =>
      (...args: Args): void => {
        if (this.child === child) listener(...args);
      };
    child.stderr?.on('data', (data: Buffer) => log(data.toString().trimEnd()));
    child.on(
      'message',
      whileCurrent((message: FromWorker) => this.receive(message)),
    );
    child.on(
      'error',
      whileCurrent((error: Error) => this.fault(`could not start (${error.message})`)),
    );
    child.on(
      'exit',
      whileCurrent((code: number | null, signal: string | null) =>
        this.fault(signal ? `was killed (${signal})` : `stopped with exit code ${code}`),
      ),
    );
    return child;
  }

  private receive(message: FromWorker): void {
    if (message.type === 'result' || message.type === 'failure') {
      this.unanswered.delete(message.id);
      const call = this.take(message.id);
      if (message.type === 'result') call?.resolve(message.result);
      else call?.reject(errorOf(message));
    } else if (message.type === 'log') {
      this.options.log(message.line);
    } else {
      this.options.onEvent?.(message);
    }
    // A child that is stuck in one call still confirms the cancellation of the calls behind it.
    const isProgress = !(message.type === 'failure' && message.failure === 'cancelled');
    if (isProgress || this.unanswered.size === 0) this.watch();
  }

  private watch(): void {
    const { name, hangMs, idleMs, log } = this.options;
    clearTimeout(this.timer);
    const hung = (): void => {
      // The call that hung is not tried again: the author would only wait as long once more.
      const [oldest] = this.unanswered;
      this.fault(`gave no answer for ${hangMs / 1000} seconds and was stopped`, this.take(oldest));
    };
    const idle = (): void => {
      log(`Stopped the idle ${name}.`);
      this.stop();
    };
    this.timer = (this.unanswered.size > 0 ? setTimeout(hung, hangMs) : setTimeout(idle, idleMs)).unref();
  }

  private fault(cause: string, abandoned?: Pending): void {
    const now = Date.now();
    this.faultTimes = [...this.faultTimes.filter((time) => now - time < FAULT_MEMORY_MS), now];
    const gaveUp = this.faultTimes.length >= FAULTS_BEFORE_GIVING_UP;
    const next = gaveUp
      ? `It has failed ${this.faultTimes.length} times, so it stays off until you run "Keyphrases: Restart".`
      : 'A new one takes its place.';
    const error = new ProcessError(`The ${this.options.name} ${cause}. ${next}`);
    this.stop();
    if (gaveUp) this.gaveUp = error;
    this.options.log(error.message);
    this.options.onEvent?.({ type: 'fault', message: error.message, gaveUp });
    abandoned?.reject(error);
    if (gaveUp) this.rejectAll(error);
    else this.resend();
  }

  private stop(): void {
    clearTimeout(this.timer);
    const { child } = this;
    if (!child) return;
    this.child = undefined;
    // A child at rest gets to tidy up; one at work may never look at its channel again.
    if (this.unanswered.size === 0 && child.connected) child.disconnect();
    else child.kill('SIGKILL');
    this.unanswered.clear();
    this.options.onEvent?.({ type: 'stopped' });
  }

  private resend(): void {
    for (const { message } of this.pending.values()) this.send(message);
  }

  private rejectAll(error: Error): void {
    for (const id of this.pending.keys()) this.take(id)?.reject(error);
  }

  private take(id: number): Pending | undefined {
    const call = this.pending.get(id);
    this.pending.delete(id);
    return call;
  }
}

function cancellation(): Error {
  return new DOMException('Cancelled.', 'AbortError');
}

function errorOf({ failure, message }: Extract<FromWorker, { type: 'failure' }>): Error {
  switch (failure) {
    case 'cancelled':
      return cancellation();
    case 'input':
      return new InputError(message);
    case 'model':
      return new ModelError(message);
    case 'bug':
      return new Error(`An unexpected error occurred: ${message.replace(/\.$/, '')}. The log has the details.`);
  }
}
