import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { ModelFolder } from '../../src/runtime/model-folder';
import { folderWith } from '../cli/run-cli';

const FILES = { 'large.safetensors': Buffer.alloc(3_000_000, 7), 'small.txt': Buffer.from('some words') };

function modelsWith(files: Record<string, Buffer> = FILES, version = 1): string {
  const entries = Object.entries(files).map(([name, bytes]) => [
    name,
    { bytes: bytes.length, sha256: createHash('sha256').update(bytes).digest('hex') },
  ]);
  return folderWith({ ...files, 'manifest.json': JSON.stringify({ version, files: Object.fromEntries(entries) }) });
}

let cache: string;
beforeEach(() => void vi.stubEnv('XDG_CACHE_HOME', (cache = folderWith())));
afterEach(() => void vi.unstubAllEnvs());

describe('a models folder', () => {
  it.each(Object.entries(FILES))('names %s once it is damaged, though its size and date stay', (name, bytes) => {
    const folder = modelsWith();
    const path = join(folder, name);
    utimesSync(path, 1000, 1000);
    expect(new ModelFolder(folder).path(name)).toBe(path);

    const verifiedAt = statSync(path).ctimeMs;
    // The file system's clock ticks only every few milliseconds.
    while (statSync(path).ctimeMs === verifiedAt) writeFileSync(path, Buffer.from(bytes).fill(0, bytes.length / 2));
    utimesSync(path, 1000, 1000);
    expect(() => new ModelFolder(folder).path(name)).toThrow(`${path} is damaged: its checksum`);
    writeFileSync(path, bytes);
    expect(new ModelFolder(folder).path(name)).toBe(path);
  });

  it('verifies a large file only once', () => {
    const folder = modelsWith();
    new ModelFolder(folder).path('large.safetensors');
    const records = join(cache, 'keyphrases', 'verified-1');
    const record = join(records, readdirSync(records)[0]);
    utimesSync(record, 1000, 1000);
    new ModelFolder(folder).path('large.safetensors');
    expect(statSync(record).mtimeMs).toBe(1_000_000);
  });

  it('verifies a large file only once in a process, though its record is gone', () => {
    const folder = new ModelFolder(modelsWith());
    folder.path('large.safetensors');
    rmSync(join(cache, 'keyphrases'), { recursive: true });
    folder.path('large.safetensors');
    expect(readdirSync(cache)).toEqual([]);
  });

  it('opens where the cache cannot be written', () => {
    writeFileSync(join(cache, 'keyphrases'), 'a file in place of the folder');
    expect(new ModelFolder(modelsWith()).bytes('large.safetensors').length).toBe(3_000_000);
  });

  it.each(['null', '', '[]', '"text"', '{"version":1}', '{"version":1,"files":{}}', '{"version":99,"files":{}}'])(
    'names the manifest %j, and the remedy',
    (manifest) => {
      const folder = new ModelFolder(folderWith({ ...FILES, 'manifest.json': manifest }));
      expect(() => folder.path('small.txt')).toThrow(
        /^The model file \S+manifest\.json .+ Install Keyphrases again\.$/,
      );
    },
  );

  it.each([
    [1, ['titles.safetensors']],
    [2, ['title-encoder.safetensors', 'title-decoder.safetensors']],
  ])("finds each graph's weights under manifest version %i", (version, titleWeights) => {
    const names = ['keyphrases.safetensors', 'memory.safetensors', ...titleWeights];
    const folder = new ModelFolder(modelsWith(Object.fromEntries(names.map((n) => [n, Buffer.from(n)])), version));
    expect(folder.weightsOf('title-decoder')).toEqual(titleWeights);
    expect(folder.weightsOf('encoder')).toEqual(['keyphrases.safetensors']);
    expect(folder.weightsOf('ranker')).toEqual([]);
  });

  it('is shipped with a manifest that lists every file as it is', () => {
    const shipped = join(__dirname, '../../models');
    const names = readdirSync(shipped).filter((name) => name !== 'manifest.json' && !name.endsWith('.md'));
    const { files } = JSON.parse(readFileSync(join(shipped, 'manifest.json'), 'utf8'));
    expect(Object.keys(files).sort()).toEqual(names.sort());
    for (const name of names) new ModelFolder(shipped).path(name);
  });
});
