import { expect, it, vi } from 'vitest';
import { Changes, type Workbench } from '../../src/extension/changes';
import { fingerprint } from '../../src/protocol/fingerprint';
import type { Plan } from '../../src/protocol/places';

/** One-line buffers, and plans that append to them. */
function scene(changes: Partial<Workbench> = {}) {
  const texts: Record<string, string> = { 'main.tex': 'a', 'macros.tex': 'm' };
  const workbench: Workbench = {
    isOpen: () => true,
    isInWorkspace: async () => true,
    isWritable: async () => true,
    confirmOutside: async () => false,
    load: async (file) => ({ getText: () => texts[file] }),
    async apply(files) {
      for (const { file, edits } of files) texts[file] = texts[file].slice(0, edits[0].start.character) + edits[0].text;
      return true;
    },
    ...changes,
  };
  const appending = (text: string, file = 'main.tex'): Plan => {
    const end = { line: 0, character: texts[file].length };
    return {
      files: [{ file, fingerprint: fingerprint(texts[file]), edits: [{ start: end, end, text }] }],
      notices: [],
    };
  };
  return { texts, appending, changes: new Changes(workbench) };
}

it('plans each of several quick clicks on the result of the one before', async () => {
  const { texts, appending, changes } = scene();
  await Promise.all([...'bcdef'].map((letter) => changes.apply('main.tex', async () => appending(letter))));
  expect(texts['main.tex']).toBe('abcdef');
});

it('plans again when the author types meanwhile', async () => {
  const { texts, appending, changes } = scene();
  await changes.apply('main.tex', () => {
    const plan = appending('!');
    texts['main.tex'] = 'a typed';
    return plan;
  });
  expect(texts['main.tex']).toBe('a typed!');
});

it('refuses a plan for outdated text, and still serves the next', async () => {
  const { texts, appending, changes } = scene();
  const outdated = appending('!');
  texts['main.tex'] = 'a typed';
  await expect(changes.apply('main.tex', () => outdated)).rejects.toThrow('The text has changed');
  await changes.apply('main.tex', () => appending('?'));
  expect(texts['main.tex']).toBe('a typed?');
});

it.each([
  ['main.tex has been closed or renamed', { isOpen: vi.fn().mockReturnValueOnce(true) }],
  ['main.tex is read-only', { isWritable: async () => false }],
])('changes nothing where %s', async (message, workbench) => {
  const { texts, appending, changes } = scene(workbench);
  await expect(changes.apply('main.tex', () => appending('!'))).rejects.toThrow(message);
  expect(texts['main.tex']).toBe('a');
});

it('asks before it edits another file outside the workspace, until the author has agreed', async () => {
  const confirmOutside = vi.fn().mockResolvedValueOnce(false).mockResolvedValueOnce(true);
  const { texts, appending, changes } = scene({ isInWorkspace: async () => false, confirmOutside });
  await changes.apply('main.tex', () => appending('0'));
  for (const text of '123') await changes.apply('main.tex', () => appending(text, 'macros.tex'));
  expect(texts).toEqual({ 'main.tex': 'a0', 'macros.tex': 'm23' });
  expect(confirmOutside.mock.calls).toEqual([['macros.tex'], ['macros.tex']]);
});
