import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from '../core/errors';
import { causeOf, codeOf } from './system-errors';

export interface Rewrite {
  path: string;
  before: Buffer;
  after: Buffer;
}

interface Staged extends Rewrite {
  /** The file itself, where `path` is a symbolic link. */
  target: string;
  draft: string;
}

const ANY_WRITE_BIT = 0o222;

/**
 * Replaces all the files or none. Each is first written in full beside its target and then renamed over it,
 * so even a killed process leaves every file old or new. (write-file-atomic handles one file at a time,
 * and takes a short write on a full disk for a whole one.)
 */
export function writeTogether(rewrites: readonly Rewrite[]): void {
  const staged: Staged[] = [];
  const replaced: Staged[] = [];
  let current = '';
  try {
    for (const rewrite of rewrites) {
      current = rewrite.path;
      const target = fs.realpathSync(rewrite.path);
      const file = { ...rewrite, target, draft: join(dirname(target), `.keyphrases-${randomUUID()}.tmp`) };
      checkWritable(file);
      staged.push(file);
      writeDraft(file, file.after);
    }
    for (const file of staged) {
      current = file.path;
      fs.renameSync(file.draft, file.target);
      replaced.push(file);
    }
  } catch (error) {
    const changed = replaced.filter((file) => !restore(file)).map((file) => file.path);
    throw error instanceof InputError ? error : writeError(current, error, changed);
  } finally {
    for (const file of staged) fs.rmSync(file.draft, { force: true });
  }
}

function checkWritable({ path, target, before }: Staged): void {
  // The mode is checked too, because the system lets an administrator write to a read-only file.
  if (!(fs.statSync(target).mode & ANY_WRITE_BIT)) {
    throw new InputError(`${path} is read-only. Make it writable and try again; no file was changed.`);
  }
  fs.accessSync(target, fs.constants.W_OK);
  if (!fs.readFileSync(target).equals(before)) {
    throw new InputError(`${path} has changed since it was read. Try again; no file was changed.`);
  }
}

function writeDraft({ target, draft }: Staged, bytes: Buffer): void {
  const { mode, uid, gid } = fs.statSync(target);
  fs.writeFileSync(draft, bytes, { flag: 'wx', mode: 0o600, flush: true });
  // Anyone may keep a group of their own, but only an administrator may keep another's ownership.
  unlessUnsupported(() => fs.chownSync(draft, -1, gid));
  unlessUnsupported(() => fs.chownSync(draft, uid, -1));
  unlessUnsupported(() => fs.chmodSync(draft, mode));
}

/** Memory sticks and network shares may have no owners or modes to keep. */
function unlessUnsupported(change: () => void): void {
  try {
    change();
  } catch (error) {
    if (!['EPERM', 'EINVAL', 'ENOSYS', 'ENOTSUP'].includes(codeOf(error) ?? '')) throw error;
  }
}

function restore(file: Staged): boolean {
  try {
    writeDraft(file, file.before);
    fs.renameSync(file.draft, file.target);
    return true;
  } catch {
    return false;
  }
}

function writeError(path: string, error: unknown, changed: string[]): InputError {
  const full = ['ENOSPC', 'EDQUOT', 'EFBIG'].includes(codeOf(error) ?? '');
  const remedy = full ? 'Free some space on the disk' : 'Check that you may write to it and to its folder';
  const outcome = changed.length ? `only ${changed.join(', ')} was changed` : 'no file was changed';
  return new InputError(`${path} cannot be written: ${causeOf(error)}. ${remedy} and try again; ${outcome}.`);
}
