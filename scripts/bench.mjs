import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { fail, packageProgram, readArguments, runAll } from './lib/project.mjs';
import { ensureBuild, ensureEditor, ensurePython } from './lib/set-up.mjs';

const CORES = 2;
const USAGE = 'Usage: npm run bench -- PAPERS.jsonl[.xz] [--papers 100] [--only speed|manuscripts|editor]';

const { options, positionals } = readArguments(USAGE, ['papers', 'only']);
const { papers = '100', only } = options;

/**
 * Each benchmark sets up what it needs and gives its script and arguments.
 * @type {Record<string, () => string[]>}
 */
const BENCHMARKS = {
  speed: () => {
    if (!positionals[0] || !/^[1-9]\d*$/.test(papers)) fail(USAGE);
    const python = ensurePython('training/requirements.txt', 'bench/requirements.txt');
    return ['bench/speed.ts', python, resolve(process.env.INIT_CWD ?? '.', positionals[0]), papers];
  },
  manuscripts: () => ['bench/manuscripts.ts'],
  editor: () => {
    ensureEditor();
    return ['bench/editor.ts'];
  },
};

if (only && !Object.hasOwn(BENCHMARKS, only)) fail(USAGE);
if (process.platform !== 'linux') fail('The benchmark reads peak memory from /proc. Run it on Linux.');
await ensureBuild();
// PyTorch would take a GPU, and a thread for each core of the machine, pinned or not.
Object.assign(process.env, { OMP_NUM_THREADS: String(CORES), CUDA_VISIBLE_DEVICES: '' });
const pinned = availableParallelism() > CORES ? ['taskset', '--cpu-list', `0-${CORES - 1}`] : [];
const names = only ? [only] : Object.keys(BENCHMARKS);
runAll(Object.fromEntries(names.map((name) => [name, [...pinned, ...packageProgram('tsx'), ...BENCHMARKS[name]()]])));
