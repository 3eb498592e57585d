import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import type { LabelledPaper, Prediction } from '../src/cli/corpus/scores';

export interface Timed {
  ms: number;
  predictions: Prediction[];
}

/** Any program that answers a line of JSON with a line of JSON. Both sides are timed from outside, in the same way. */
export interface BatchProcess {
  /** The first answer's time counts from the start of the process. */
  ask(...papers: LabelledPaper[]): Promise<Timed>;
  /** What it has written to standard error. */
  log(): string;
  /** Ends the process and gives its peak resident memory in MB. */
  finish(): Promise<number>;
}

export const toJsonLines = (papers: readonly LabelledPaper[]): string =>
  papers.map(({ title, abstract, known }) => `${JSON.stringify({ title, abstract, known })}\n`).join('');

export function startBatch(command: string[], env: NodeJS.ProcessEnv = {}): BatchProcess {
  let startedAt: number | undefined = performance.now();
  const child = spawn(command[0], command.slice(1), { env: { ...process.env, ...env } });
  const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  let errors = '';
  child.stderr.on('data', (text) => (errors += text));
  child.stdin.on('error', () => {});

  async function nextReply(): Promise<Prediction> {
    const { value, done } = await replies.next();
    const reply = done ? { error: errors } : JSON.parse(value);
    if (!('error' in reply)) return reply;
    child.kill();
    throw new Error(`${command.join(' ')} failed: ${reply.error}`);
  }

  return {
    async ask(...papers) {
      const start = startedAt ?? performance.now();
      startedAt = undefined;
      child.stdin.write(toJsonLines(papers));
      const predictions = [];
      while (predictions.length < papers.length) predictions.push(await nextReply());
      return { ms: performance.now() - start, predictions };
    },
    log: () => errors,
    async finish() {
      const kilobytes = /^VmHWM:\s*(\d+)/m.exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))?.[1];
      child.stdin.end();
      await once(child, 'exit');
      return (Number(kilobytes) * 1024) / 1e6;
    },
  };
}
