import { join } from 'node:path';
import { expect, it } from 'vitest';
import { Dismissals } from '../../src/extension/dismissals';
import { memoryStorage } from './memory-storage';

const paper = join('papers', 'a', 'main.tex');

it('remembers them for one manuscript, with their inflections, until they are restored', () => {
  const storage = memoryStorage();
  new Dismissals(storage).dismiss(paper, 'neural network');
  const later = new Dismissals(storage);
  const phrases = [{ text: 'Neural networks' }, { text: 'network' }];
  expect(later.without(paper, phrases)).toEqual([{ text: 'network' }]);
  expect(later.without('other.tex', phrases)).toEqual(phrases);
  later.restore(paper, ['neural network']);
  expect(later.without(paper, phrases)).toEqual(phrases);
  expect(storage.get('dismissals')).toEqual({ version: 1, manuscripts: {} });
});

it('follows a renamed folder, and not one whose name begins alike', () => {
  const dismissals = new Dismissals(memoryStorage());
  const neighbour = join('papers', 'ab', 'main.tex');
  dismissals.dismiss(paper, 'one');
  dismissals.dismiss(neighbour, 'two');
  dismissals.move(join('papers', 'a'), 'final');
  expect([paper, join('final', 'main.tex'), neighbour].map((root) => dismissals.of(root))).toEqual([
    [],
    ['one'],
    ['two'],
  ]);
});

it('forgets the manuscripts that were touched longest ago', () => {
  const dismissals = new Dismissals(memoryStorage());
  for (let index = 0; index <= 500; index++) dismissals.dismiss(`${index}.tex`, 'phrase');
  expect([dismissals.of('0.tex'), dismissals.of('1.tex')]).toEqual([[], ['phrase']]);
});

it('leaves the store of a later release as it is', () => {
  const stored = { version: 2, papers: ['unknown shape'] };
  const storage = memoryStorage({ dismissals: stored });
  const dismissals = new Dismissals(storage);
  dismissals.dismiss(paper, 'phrase');
  expect(dismissals.of(paper)).toEqual(['phrase']);
  expect(storage.get('dismissals')).toBe(stored);
});
