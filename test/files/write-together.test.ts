import * as fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { writeTogether } from '../../src/files/write-together';
import { folderWith } from '../cli/run-cli';

vi.mock('node:fs', async (original) => {
  const real = await original<typeof fs>();
  return { ...real, renameSync: vi.fn(real.renameSync) };
});

function twoFiles() {
  const folder = folderWith({ a: 'old a', b: 'old b' });
  const rewrite = (name: string) => ({
    path: join(folder, name),
    before: Buffer.from(`old ${name}`),
    after: Buffer.from(`new ${name}`),
  });
  return {
    folder,
    write: () => writeTogether([rewrite('a'), rewrite('b')]),
    contents: () => fs.readdirSync(folder).map((name) => fs.readFileSync(join(folder, name), 'utf8')),
  };
}

describe('writeTogether', () => {
  it('replaces every file, keeps its mode and leaves nothing else behind', () => {
    const { folder, write, contents } = twoFiles();
    fs.chmodSync(join(folder, 'a'), 0o764);
    write();
    expect(contents()).toEqual(['new a', 'new b']);
    expect(fs.statSync(join(folder, 'a')).mode & 0o777).toBe(0o764);
  });

  it('writes through a symbolic link', () => {
    const { folder, write } = twoFiles();
    const target = join(folderWith({ b: 'old b' }), 'b');
    fs.rmSync(join(folder, 'b'));
    fs.symlinkSync(target, join(folder, 'b'));
    write();
    expect(fs.readlinkSync(join(folder, 'b'))).toBe(target);
    expect(fs.readFileSync(target, 'utf8')).toBe('new b');
  });

  it('changes neither file where the second is read-only', () => {
    const { folder, write, contents } = twoFiles();
    fs.chmodSync(join(folder, 'b'), 0o444);
    expect(write).toThrow(/b is read-only/);
    expect(contents()).toEqual(['old a', 'old b']);
  });

  it('keeps what was saved since the file was read', () => {
    const { folder, write, contents } = twoFiles();
    fs.writeFileSync(join(folder, 'b'), 'typed since');
    expect(write).toThrow(/b has changed since it was read/);
    expect(contents()).toEqual(['old a', 'typed since']);
  });

  it('puts the first file back where the second cannot be replaced', async () => {
    const { write, contents } = twoFiles();
    const real = await vi.importActual<typeof fs>('node:fs');
    vi.mocked(fs.renameSync)
      .mockImplementationOnce(real.renameSync)
      .mockImplementationOnce(() => {
        throw new Error('resource busy');
      });
    expect(write).toThrow(/b cannot be written: resource busy.*no file was changed/);
    expect(contents()).toEqual(['old a', 'old b']);
  });
});
