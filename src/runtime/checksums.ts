import { createHash } from 'node:crypto';
import { closeSync, mkdirSync, openSync, readFileSync, readSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { cacheFolder } from '../core/cache-folder';

/** The number is the version of the records' format. */
const RECORDS = 'verified-1';
/** A file of one chunk is hashed about as fast as its record would be read. */
const CHUNK_BYTES = 1 << 20;

/** The records that this process has read or made. A file is asked for often, and the cache may not be writable. */
const verified = new Map<string, string>();

/** A large file is hashed once, and again only after it has been written to or replaced. */
export function hasChecksum(path: string, sha256: string): boolean {
  const { size, ino, mtimeNs, ctimeNs } = statSync(path, { bigint: true });
  if (size <= CHUNK_BYTES) return sha256Of(path, Number(size)) === sha256;

  const record = join(cacheFolder(), RECORDS, createHash('sha256').update(resolve(path)).digest('hex'));
  const state = [sha256, size, ino, mtimeNs, ctimeNs].join(' ');
  if (verified.get(record) !== state && readRecord(record) !== state) {
    if (sha256Of(path, CHUNK_BYTES) !== sha256) return false;
    writeRecord(record, state);
  }
  verified.set(record, state);
  return true;
}

function sha256Of(path: string, chunkBytes: number): string {
  const hash = createHash('sha256');
  const chunk = Buffer.allocUnsafe(chunkBytes);
  const file = openSync(path, 'r');
  try {
    for (let length; (length = readSync(file, chunk));) hash.update(chunk.subarray(0, length));
  } finally {
    closeSync(file);
  }
  return hash.digest('hex');
}

function readRecord(record: string): string | undefined {
  try {
    return readFileSync(record, 'utf8');
  } catch {
    return undefined;
  }
}

function writeRecord(record: string, state: string): void {
  try {
    mkdirSync(dirname(record), { recursive: true });
    writeFileSync(record, state);
  } catch {
    // Where the cache cannot be written, the next start hashes the file again.
  }
}
