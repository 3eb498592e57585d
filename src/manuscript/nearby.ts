import { basename, dirname, join } from 'node:path';
import { InputError } from '../core/errors';
import { formatOf, type FileSource } from '../core/manuscript';

const FOLDERS_UP = 3;
const FILES_PER_FOLDER = 100;
const USUAL_ROOT = /^(main|paper|ms|manuscript|index|root|article|thesis)\./i;

/** The file's folder and a few above it, the nearest first. */
export function foldersAbove(path: string): string[] {
  const folders = [dirname(path)];
  while (folders.length <= FOLDERS_UP) folders.push(dirname(folders[folders.length - 1]));
  return [...new Set(folders)];
}

/** The nearest other file of the same format that passes a test. One that cannot be used is not it. */
export function findNearby(
  path: string,
  files: FileSource,
  test: (candidate: string, text: string) => boolean,
): string | undefined {
  for (const folder of foldersAbove(path)) {
    const names = files.list(folder).filter((name) => formatOf(name) === formatOf(basename(path)));
    const ordered = names.sort().sort((a, b) => Number(USUAL_ROOT.test(b)) - Number(USUAL_ROOT.test(a)));
    for (const candidate of ordered.slice(0, FILES_PER_FOLDER).map((name) => join(folder, name))) {
      try {
        const text = candidate === path ? undefined : files.read(candidate);
        if (text !== undefined && test(candidate, text)) return candidate;
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    }
  }
  return undefined;
}
