import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { describe, expect, it } from 'vitest';
import { missingParts } from '../../src/gpu/check';
import { CLI, folderWith } from '../cli/run-cli';
import { startFeed } from './feed';

const CUDA_12 = ['libcuda.so.1', 'libcudart.so.12', 'libcublas.so.12', 'libcudnn.so.9'];

describe('missingParts', () => {
  it('names each missing part with its remedy', () => {
    expect(missingParts(new Set(CUDA_12), [])).toEqual([]);
    expect(missingParts(new Set(['libcudart.so.11', 'libcudnn.so.8']), [])).toEqual([
      expect.stringMatching(/^The NVIDIA driver .* Install/),
      expect.stringMatching(/^The CUDA runtime .* Install/),
      expect.stringMatching(/^cuBLAS .* Install/),
      expect.stringMatching(/^cuDNN .* Install/),
    ]);
  });

  it('goes by what the provider itself needs', () => {
    expect(missingParts(new Set(CUDA_12), ['libcudart.so.13', 'libcurand.so.10'])).toEqual([
      expect.stringContaining('The CUDA runtime (libcudart.so.13) is missing'),
      expect.stringContaining('libcurand.so.10, which the provider needs, is missing'),
    ]);
  });
});

describe('the gpu command', () => {
  it('downloads only with consent and only once, where CUDA can work', async () => {
    const libraries = folderWith(Object.fromEntries(CUDA_12.map((name) => [name, ''])));
    const env = { ...process.env, XDG_CACHE_HOME: folderWith(), LD_LIBRARY_PATH: libraries };
    const { feed, requests } = await startFeed();
    const gpu = (...args: string[]) => promisify(execFile)(process.execPath, [CLI, 'gpu', ...args], { env });
    const enable = (...args: string[]) => gpu('enable', '--feed', feed, ...args);
    const failing = (stream: string, text: string) => ({ code: 1, [stream]: expect.stringContaining(text) });

    if (process.platform !== 'linux' || process.arch !== 'x64') {
      await expect(enable('--yes')).rejects.toMatchObject(failing('stdout', 'Linux x64 only'));
      return expect(requests).toEqual([]);
    }
    await expect(gpu('check')).rejects.toMatchObject(failing('stdout', 'gpu enable'));
    await expect(enable()).rejects.toMatchObject(failing('stderr', '--yes'));
    expect(requests).toEqual([]);
    await enable('--yes');
    await enable('--yes');
    expect(requests.filter((path) => path.endsWith('.nupkg'))).toHaveLength(1);
    expect((await gpu('check')).stdout).toContain(env.XDG_CACHE_HOME);
  });
});
