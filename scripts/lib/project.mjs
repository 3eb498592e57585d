import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { basename, delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

export const root = join(dirname(fileURLToPath(import.meta.url)), '..', '..');
/** Where `npm run` was typed. */
export const userFolder = process.env.INIT_CWD ?? process.cwd();
export const onWindows = process.platform === 'win32';

/** @param {...string} parts */
export const inProject = (...parts) => join(root, ...parts);

/** @param {string} path */
export const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

/**
 * Ends the script with one line that names the cause and the remedy.
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(message);
  process.exit(1);
}

/**
 * @param {string} usage
 * @param {string[]} names the options, each of which takes a value
 */
export function readArguments(usage, names) {
  try {
    const options = Object.fromEntries(names.map((name) => [name, /** @type {const} */ ({ type: 'string' })]));
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    return { options: values, positionals };
  } catch {
    return fail(usage);
  }
}

/**
 * The path of the first of these programs that is on the PATH.
 * @param {...string} names
 */
export function findProgram(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names
    .flatMap((name) => folders.map((folder) => join(folder, onWindows ? `${name}.exe` : name)))
    .find((path) => existsSync(path));
}

/**
 * Runs a program in the project's root and says whether it succeeded.
 * @param {string[]} command
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function succeeds([program, ...args], options) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: 'inherit', ...options });
  if (error) console.error(`${basename(program)} did not start: ${error.message}`);
  return status === 0;
}

/**
 * The command for a program of an installed package. Unlike `npx`, it needs no shell on Windows.
 * @param {string} packageName
 * @param {string} [program]
 */
export function packageProgram(packageName, program = packageName) {
  const folder = inProject('node_modules', packageName);
  const { bin } = readJson(join(folder, 'package.json'));
  return [process.execPath, join(folder, typeof bin === 'string' ? bin : bin[program])];
}

/**
 * Runs every step, so that one failure hides no other, and ends the script if any failed.
 * @param {Record<string, () => string[]>} steps each sets up what it needs and gives its command
 */
export function runAll(steps) {
  const failed = Object.keys(steps).filter((name) => {
    console.error(`\n> ${name}`);
    return !succeeds(steps[name]());
  });
  if (failed.length) fail(`\nFailed: ${failed.join(', ')}`);
}
