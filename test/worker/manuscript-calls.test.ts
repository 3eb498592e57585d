import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { fingerprint } from '../../src/protocol/fingerprint';
import type { Range } from '../../src/protocol/places';
import type { Basis, Source } from '../../src/protocol/worker';
import { manuscriptCalls } from '../../src/worker/manuscript-calls';
import { modelCalls } from '../../src/worker/model-calls';
import { fakeModels } from '../support/fake-models';

const { signal } = new AbortController();
const ABSTRACT =
  'We train neural networks to find faults in bridges, and one neural network does so with little energy.';
const paper = (list: string) =>
  `\\documentclass{acmart}\n\\title{Bridges}\n\\begin{abstract}\n${ABSTRACT}\n\\end{abstract}\n${list}\n`;

function project(onDisk: Record<string, string | Buffer>, open: Record<string, string>): Source {
  const folder = mkdtempSync(join(tmpdir(), 'keyphrases-worker-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(onDisk)) writeFileSync(join(folder, name), content);
  const buffers = Object.fromEntries(Object.entries(open).map(([name, text]) => [join(folder, name), text]));
  return { file: join(folder, 'main.tex'), buffers, encoding: 'UTF-8' };
}

const textAt = (text: string, { start, end }: Range) =>
  text.split('\n')[start.line].slice(start.character, end.character);

it('reads an unsaved buffer before the disk', async () => {
  const source = project(
    { 'main.tex': paper('\\input{terms}'), 'terms.tex': '\\keywords{saved}' },
    { 'terms.tex': '\\keywords{unsaved}' },
  );
  expect(await manuscriptCalls.read({ source, disabled: [] }, signal)).toMatchObject({ keywords: ['unsaved'] });
});

it('plans an edit that fits a file as the editor will open it, without its byte order mark and mixed line ends', async () => {
  const source = project({ 'terms.tex': '\uFEFF\\keywords{one}\r\n%\n' }, { 'main.tex': paper('\\input{terms}') });
  const { files } = await manuscriptCalls.plan({ source, change: { kind: 'add', phrases: ['two'] } }, signal);
  const start = { line: 0, character: '\\keywords{one'.length };
  expect(files).toMatchObject([
    { fingerprint: fingerprint('\\keywords{one}\n%\n'), edits: [{ start, text: ', two' }] },
  ]);
});

it.each<[string, Basis]>([
  ['abstract', { abstract: fingerprint('An older abstract.') }],
  ['title', { abstract: fingerprint(ABSTRACT), title: 'An older title' }],
])('refuses a choice that was made for another %s', (field, basis) => {
  const source = project({}, { 'main.tex': paper('') });
  const change = { kind: 'setTitle', title: 'New' } as const;
  expect(() => manuscriptCalls.plan({ source, change, basis }, signal)).toThrow(`The ${field} has changed`);
});

it('locates every inflection of a phrase', async () => {
  const source = project({}, { 'main.tex': paper('') });
  const places = await manuscriptCalls.locate({ source, phrase: 'Neural Network' }, signal);
  expect(places.map((place) => textAt(paper(''), place))).toEqual(['neural networks', 'neural network']);
});

it("gives the editor's remedy for a file that does not decode", async () => {
  const source = project(
    { 'terms.tex': Buffer.from('\\keywords{café}', 'latin1') },
    { 'main.tex': paper('\\input{terms}') },
  );
  await expect(manuscriptCalls.read({ source, disabled: [] }, signal)).rejects.toThrow('open it in its own encoding');
  const reading = await manuscriptCalls.read({ source: { ...source, encoding: 'windows1252' }, disabled: [] }, signal);
  expect(reading.keywords).toEqual(['café']);
});

it('completes the item at the cursor in source form, and drafts no title for it', async () => {
  const text = paper('\\keywords{bridges, r}');
  const source = project({}, { 'main.tex': text });
  const models = fakeModels({ ranking: [], bank: ['R&D policy'] });
  const { completions } = modelCalls(models, () => {});
  const offered = await completions({ source, position: { file: source.file, line: 5, character: 20 } }, signal);
  expect(textAt(text, offered!.place)).toBe('r');
  expect(offered!.items.map(({ sourceText }) => sourceText)).toEqual(['R\\&D policy']);
  expect(await completions({ source, position: { file: source.file, line: 3, character: 4 } }, signal)).toBeUndefined();
  expect(models.calls.draftTitles).toBe(0);
});
