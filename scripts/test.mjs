// npm test [-- SUITE...]
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { fail, packageProgram, root, succeeds } from './lib/project.mjs';
import { ensureBuild, ensureEditor, ensureNeovim, ensurePython, ensureTypst } from './lib/set-up.mjs';

/** @param {string} project */
const vitest = (project) => [...packageProgram('vitest'), 'run', '--project', project];

/** @type {Record<string, () => string[]>} */
const SUITES = {
  unit: () => vitest('unit'),
  typst: () => {
    ensureTypst();
    return vitest('typst');
  },
  training: () => [ensurePython('training/requirements.txt'), '-m', 'pytest', 'training/tests'],
  editor: () => {
    ensureEditor();
    ensureNeovim();
    return vitest('editor');
  },
  install: () => vitest('install'),
};
const USUAL_SUITES = ['unit', 'typst', 'training', 'editor'];
/** Each keeps both cores busy, or waits on processes that must not starve. */
const RUN_ALONE = ['editor', 'install'];

/** @param {string} name */
function failsInView(name) {
  console.error(`\n> ${name} tests`);
  return !succeeds(SUITES[name]());
}

/**
 * Starts a suite, and gives a function that waits for it, prints its output and says whether it failed.
 * @param {string} name
 */
function startInBackground(name) {
  const [program, ...args] = SUITES[name]();
  const child = spawn(program, args, { cwd: root, stdio: ['ignore', 'pipe', 'inherit'] });
  const ended = Promise.all([text(child.stdout), once(child, 'close')]);
  return async () => {
    const [output, [status]] = await ended;
    console.error(`\n> ${name} tests`);
    console.log(output);
    return status !== 0;
  };
}

const names = process.argv.length > 2 ? process.argv.slice(2) : USUAL_SUITES;
const unknown = names.find((name) => !Object.hasOwn(SUITES, name));
if (unknown) fail(`There is no suite "${unknown}". Name any of ${Object.keys(SUITES).join(', ')}.`);

await ensureBuild();
const beside = names.filter((name) => name !== 'training' && !RUN_ALONE.includes(name));
// The training tests take minutes of a single core.
const trainingFails = names.includes('training') ? startInBackground('training') : undefined;
const failed = beside.filter(failsInView);
if (await trainingFails?.()) failed.push('training');
failed.push(...names.filter((name) => RUN_ALONE.includes(name)).filter(failsInView));
if (failed.length) fail(`\nFailed: ${failed.map((name) => `${name} tests`).join(', ')}`);
