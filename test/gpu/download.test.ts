import { readdirSync, readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { checkProviderFolder, downloadedProvider, downloadProvider } from '../../src/gpu';
import { folderWith } from '../cli/run-cli';
import { LIBRARIES, startFeed } from './feed';

describe('downloadProvider', () => {
  it('keeps the two libraries and nothing else, and reports its progress', async () => {
    const storage = folderWith({ 'download-killed/package.zip': 'half' });
    utimesSync(join(storage, 'download-killed'), 0, 0);
    const { feed } = await startFeed();
    const progress: number[] = [];
    expect(downloadedProvider(storage)).toBeUndefined();

    const folder = await downloadProvider(storage, { feed, onProgress: (done, total) => progress.push(done / total) });
    expect(downloadedProvider(storage)).toBe(folder);
    expect(readdirSync(storage)).toHaveLength(1);
    expect(readdirSync(folder)).toEqual(Object.keys(LIBRARIES));
    for (const [name, bytes] of Object.entries(LIBRARIES)) {
      expect(readFileSync(join(folder, name)).equals(bytes)).toBe(true);
    }
    expect(progress[0]).toBeLessThan(1);
    expect(progress.at(-1)).toBe(1);
  });

  it.each<[string, Parameters<typeof startFeed>[0], RegExp]>([
    [
      'is interrupted',
      { send: (response, bytes) => response.write(bytes.subarray(0, 1000), () => response.destroy()) },
      /interrupted at \d+ of \d+ bytes/,
    ],
    ['is corrupt', { send: (response, bytes) => response.end(Buffer.from(bytes).fill(0, 500, 520)) }, /checksum/],
    ['is too long', { send: (response, bytes) => response.end(Buffer.concat([bytes, bytes])) }, /checksum/],
    ['is refused', { send: (response) => response.writeHead(503).end() }, /status 503/],
    ['is not on the feed', { version: '1.0.1' }, /no version [\d.]+ of Microsoft/],
    ['has no published checksum', { catalog: { packageSize: 1 } }, /no SHA-512 checksum/],
    ['lacks the libraries', { libraries: {} }, /lacks libonnxruntime_providers_cuda\.so/],
  ])('keeps nothing of a download that %s', async (_name, faults, message) => {
    const storage = folderWith();
    const { feed } = await startFeed(faults);
    await expect(downloadProvider(storage, { feed })).rejects.toThrow(message);
    expect(readdirSync(storage)).toEqual([]);
  });

  it('keeps nothing of a download that is cancelled', async () => {
    const storage = folderWith();
    const { feed } = await startFeed({ send: (response, bytes) => response.write(bytes.subarray(0, 1000)) });
    const cancel = new AbortController();
    const download = downloadProvider(storage, { feed, signal: cancel.signal, onProgress: () => cancel.abort() });
    await expect(download).rejects.toMatchObject({ name: 'AbortError' });
    expect(readdirSync(storage)).toEqual([]);
  });

  it('keeps an earlier download where a later one fails', async () => {
    const storage = folderWith();
    const folder = await downloadProvider(storage, await startFeed());
    await expect(downloadProvider(storage, await startFeed({ libraries: {} }))).rejects.toThrow(/lacks/);
    expect(downloadedProvider(storage)).toBe(folder);
  });
});

describe('checkProviderFolder', () => {
  it('names the library that a folder lacks', () => {
    expect(() => checkProviderFolder(folderWith(LIBRARIES))).not.toThrow();
    const folder = folderWith({ ...LIBRARIES, 'libonnxruntime_providers_shared.so': '' });
    expect(() => checkProviderFolder(folder)).toThrow(/lacks libonnxruntime_providers_shared\.so\./);
  });
});
