import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { createInterface } from 'node:readline';
import type * as vscode from 'vscode';

/** It is sent as source text, so it can use nothing but its parameters. */
export type HostFunction<Argument, Result> = (
  api: typeof vscode,
  argument: Argument,
  require: NodeJS.Require,
) => Result | PromiseLike<Result>;

/** The tests' end of the extension in `probe/`. */
export class Probe {
  private readonly server = createServer((socket) => this.accept(socket));
  private readonly waiting = new Map<number, PromiseWithResolvers>();
  private socket?: Socket;
  private nextId = 0;

  constructor(readonly path: string) {
    this.server.listen(path);
  }

  /** Resolves when the next window's extensions have started. */
  async nextWindow() {
    await once(this.server, 'connection', { signal: AbortSignal.timeout(240_000) });
  }

  run<Argument, Result>(work: HostFunction<Argument, Result>, argument?: Argument) {
    const id = this.nextId++;
    this.socket?.write(`${JSON.stringify({ id, source: work.toString(), argument })}\n`);
    return new Promise((resolve, reject) => this.waiting.set(id, { resolve, reject })) as Promise<Result>;
  }

  close() {
    this.socket?.destroy();
    this.server.close();
  }

  private accept(socket: Socket) {
    this.socket = socket.on('error', () => {});
    createInterface({ input: socket }).on('line', (line) => {
      const { id, result, error } = JSON.parse(line);
      if (error) this.waiting.get(id)?.reject(new Error(error));
      else this.waiting.get(id)?.resolve(result);
      this.waiting.delete(id);
    });
  }
}

interface PromiseWithResolvers {
  resolve(result: unknown): void;
  reject(error: Error): void;
}
