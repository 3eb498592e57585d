import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, mkdtemp, readdir, rename, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import yauzl from 'yauzl';
import { messageOf, ModelError } from '../core/errors';
import { findPackage, get, type PackageListing } from './nuget';
import { downloadFolder, LIBRARIES_IN_PACKAGE, PROVIDER_SOURCE } from './provider';

export interface DownloadOptions {
  onProgress?: (received: number, total: number) => void;
  signal?: AbortSignal;
  /** The index of another NuGet V3 feed, such as a mirror. */
  feed?: string;
}

const WORK_PREFIX = 'download-';
const ABANDONED_AFTER_MS = 24 * 60 * 60 * 1000;

/** Fetches the CUDA provider and returns its folder, which appears only once all of it has been checked. */
export async function downloadProvider(storageFolder: string, options: DownloadOptions = {}): Promise<string> {
  const { feed = PROVIDER_SOURCE.feed, signal } = options;
  let work: string | undefined;
  try {
    await mkdir(storageFolder, { recursive: true });
    await removeAbandonedDownloads(storageFolder);
    work = await mkdtemp(join(storageFolder, WORK_PREFIX));
    const archive = join(work, 'package.zip');
    const libraries = join(work, 'libraries');
    const listing = await findPackage(feed, PROVIDER_SOURCE.package, PROVIDER_SOURCE.version, signal);
    await fetchChecked(listing, archive, options);
    await extractLibraries(archive, libraries, signal);

    const folder = downloadFolder(storageFolder);
    await rm(folder, { recursive: true, force: true });
    await rename(libraries, folder);
    return folder;
  } catch (error) {
    signal?.throwIfAborted();
    const cause = messageOf((error as Error).cause ?? error);
    throw new ModelError(
      `The CUDA provider could not be fetched from ${feed}: ${cause}. Try again, or choose a folder that has its libraries.`,
    );
  } finally {
    if (work) await rm(work, { recursive: true, force: true });
  }
}

/** A process that was killed in mid-download had no chance to tidy up. */
async function removeAbandonedDownloads(storageFolder: string): Promise<void> {
  for (const name of await readdir(storageFolder)) {
    const path = join(storageFolder, name);
    if (name.startsWith(WORK_PREFIX) && Date.now() - (await stat(path)).mtimeMs > ABANDONED_AFTER_MS) {
      await rm(path, { recursive: true, force: true });
    }
  }
}

async function fetchChecked(listing: PackageListing, path: string, options: DownloadOptions): Promise<void> {
  const { body } = await get(listing.url, options.signal);
  const hash = createHash('sha512');
  let received = 0;
  async function* counted(): AsyncGenerator<Uint8Array> {
    try {
      for await (const chunk of body as unknown as AsyncIterable<Uint8Array>) {
        received += chunk.length;
        if (received > listing.bytes) return;
        hash.update(chunk);
        options.onProgress?.(received, listing.bytes);
        yield chunk;
      }
    } catch {
      // A broken connection shows below, as too few bytes.
    }
  }
  await pipeline(counted, createWriteStream(path));
  if (received < listing.bytes)
    throw new Error(`the download was interrupted at ${received} of ${listing.bytes} bytes`);
  if (received > listing.bytes || hash.digest('base64') !== listing.sha512) {
    throw new Error('the download is corrupt, as it does not match its published checksum');
  }
}

async function extractLibraries(archive: string, folder: string, signal?: AbortSignal): Promise<void> {
  await mkdir(folder);
  const missing = new Map(LIBRARIES_IN_PACKAGE);
  const zip = await yauzl.openPromise(archive);
  for await (const entry of zip.eachEntry()) {
    const library = missing.get(entry.fileName);
    if (!library) continue;
    await pipeline(await zip.openReadStreamPromise(entry), createWriteStream(join(folder, library)), { signal });
    missing.delete(entry.fileName);
  }
  if (missing.size) throw new Error(`the package lacks ${[...missing.values()].join(' and ')}`);
}
