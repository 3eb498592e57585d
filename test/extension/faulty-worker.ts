// A worker that fails on demand: the title of a paper says how.
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, ModelError } from '../../src/core/errors';
import type { FromWorker, WorkerOptions } from '../../src/protocol/worker';
import { type Handlers, serve } from '../../src/worker/serve';

const { device, storageFolder } = JSON.parse(process.argv[2]) as WorkerOptions;
const send = (message: FromWorker) => void process.send?.(message);
const die = () => process.kill(process.pid, 'SIGKILL');
let runs = 0;

const FAULTS: Record<string, (signal: AbortSignal) => unknown> = {
  die,
  exit: () => process.exit(3),
  'die once': () => {
    const mark = join(storageFolder, 'died');
    if (existsSync(mark)) return;
    writeFileSync(mark, '');
    die();
  },
  block: () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0),
  wait: (signal) => new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason))),
  'bad input': () => Promise.reject(new InputError('The vocabulary is empty.')),
  'no model': () => Promise.reject(new ModelError('dkpc.onnx is missing.')),
  bug: () => Promise.reject(new TypeError('x is undefined')),
  'fail on a GPU': () => device !== 'cpu' && Promise.reject(new ModelError('The GPU is out of memory.')),
  'die on a GPU': () => device !== 'cpu' && die(),
};

const handlers: Pick<Handlers, 'titles'> = {
  async titles({ paper }, signal) {
    runs++;
    send({ type: 'loading' });
    await FAULTS[paper.title]?.(signal);
    send({ type: 'ready', device: device === 'auto' ? 'cuda' : device, reason: 'It loaded.' });
    return [{ text: paper.title, score: runs }];
  },
};

process.on('message', serve(handlers as Handlers, send));
process.on('disconnect', () => process.exit());
