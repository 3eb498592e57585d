import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it, vi } from 'vitest';
import { fingerprint } from '../../src/protocol/fingerprint';
import type { Range } from '../../src/protocol/places';
import type { Basis, Change } from '../../src/protocol/requests';
import { connect } from './client';

const ABSTRACT =
  'We train neural networks to find faults in bridges, and one neural network does so with little energy.';
const paper = (list: string, abstract = ABSTRACT) =>
  `\\documentclass{acmart}\n\\title{Bridges}\n\\begin{abstract}\n${abstract}\n\\end{abstract}\n${list}\n`;
const document = (text: string) => text.replace('\n', '\n\\begin{document}\n') + '\\end{document}\n';
const textAt = (text: string, { start, end }: Range) =>
  text.split('\n')[start.line].slice(start.character, end.character);
const choice = (file: string, change: Change, basis?: Partial<Basis>) => ({
  file,
  change,
  basis: { root: file, ...basis },
});

describe('reading', () => {
  it('takes an unsaved buffer before the disk', async () => {
    const { set, ask } = await connect({ onDisk: { 'terms.tex': '\\keywords{saved}' } });
    const subject = await set('main.tex', paper('\\input{terms}'));
    expect(await ask('overview', { subject })).toMatchObject({ keywords: ['saved'] });
    await set('terms.tex', '\\keywords{unsaved}');
    expect(await ask('overview', { subject })).toMatchObject({ keywords: ['unsaved'] });
  });

  it('reads again only when a file of that manuscript has changed', async () => {
    const { set, ask, connection, pathOf, uriOf } = await connect({ onDisk: { 'terms.tex': '\\keywords{old}' } });
    await set('other.tex', paper(''));
    const subject = await set('main.tex', document(paper('\\input{terms}')));
    const { revision } = await ask('overview', { subject });
    await set('other.tex', paper('% Typed.'));
    expect(await ask('overview', { subject })).toMatchObject({ revision });
    writeFileSync(pathOf('terms.tex'), '\\keywords{new}');
    await connection.sendNotification('workspace/didChangeWatchedFiles', {
      changes: [{ uri: uriOf('terms.tex'), type: 2 }],
    });
    expect(await ask('overview', { subject })).toMatchObject({ keywords: ['new'] });
  });

  it("gives the editor's remedy for a file that does not decode", async () => {
    const onDisk = { 'terms.tex': Buffer.from('\\keywords{café}', 'latin1') };
    const overviewWith = async (settings: Record<string, unknown>) => {
      const { set, ask } = await connect({ onDisk, settings });
      return ask('overview', { subject: await set('main.tex', paper('\\input{terms}')) });
    };
    await expect(overviewWith({})).rejects.toThrow('open it in its own encoding');
    expect(await overviewWith({ 'files.encoding': 'windows1252' })).toMatchObject({ keywords: ['café'] });
  });

  it('keeps a file that two papers include with the one just left', async () => {
    const { set, ask, pathOf } = await connect();
    const shared = await set('abstract.tex', ABSTRACT);
    for (const name of ['a.tex', 'b.tex', 'a.tex', 'b.tex']) {
      await ask('overview', { subject: await set(name, document(paper('', '\\input{abstract}'))) });
      expect(await ask('overview', { subject: shared })).toMatchObject({ root: pathOf(name) });
    }
  });

  it('takes the markup and comments out of a selection', async () => {
    const { ask, pathOf } = await connect();
    const subject = { file: pathOf('draft.tex'), selection: 'We \\emph{train} it. % Really?\nIt works.' };
    expect(await ask('textToCopy', { subject, what: 'abstract' })).toEqual({ text: 'We train it. It works.' });
  });

  it('locates every inflection of a phrase', async () => {
    const { set, ask } = await connect();
    const places = await ask('locate', { ...(await set('main.tex', paper(''))), phrase: 'Neural Network' });
    expect(places.map((place) => textAt(paper(''), place))).toEqual(['neural networks', 'neural network']);
  });
});

describe('a plan', () => {
  it('fits a file as the editor will open it, without its byte order mark and mixed line ends', async () => {
    const { set, ask } = await connect({ onDisk: { 'terms.tex': '\uFEFF\\keywords{one}\r\n%\n' } });
    const { file } = await set('main.tex', paper('\\input{terms}'));
    const { files } = await ask('plan', choice(file, { kind: 'add', phrases: ['two'] }));
    const start = { line: 0, character: '\\keywords{one'.length };
    expect(files).toMatchObject([
      { fingerprint: fingerprint('\\keywords{one}\n%\n'), edits: [{ start, text: ', two' }] },
    ]);
  });

  it.each<[string, Partial<Basis>]>([
    ['abstract', { abstract: fingerprint('An older abstract.') }],
    ['title', { abstract: fingerprint(ABSTRACT), title: 'An older title' }],
    ['paper', { root: 'other.tex' }],
  ])('is refused for a choice that was made for another %s', async (field, basis) => {
    const { set, ask } = await connect();
    const { file } = await set('main.tex', paper(''));
    const plan = ask('plan', choice(file, { kind: 'setTitle', title: 'New' }, basis));
    await expect(plan).rejects.toThrow(`The ${field} has changed`);
  });

  it('is refused for a file with bytes that the editor would lose', async () => {
    const { set, ask } = await connect({ onDisk: { 'terms.tex': Buffer.from('% café\n\\keywords{one}', 'latin1') } });
    const { file } = await set('main.tex', paper('\\input{terms}'));
    await expect(ask('plan', choice(file, { kind: 'add', phrases: ['two'] }))).rejects.toThrow('would lose');
  });
});

describe('suggestions', () => {
  it('leave out any inflection of a dismissed phrase, with no new ranking', async () => {
    const dismissed: string[] = [];
    const { set, ask, models } = await connect({ ranking: ['neural networks', 'energy'], dismissed });
    const subject = await set('main.tex', paper(''));
    const shown = async () => (await ask('keyphrases', { subject })).items.map(({ text }) => text);
    expect(await shown()).toEqual(['neural networks', 'energy']);
    dismissed.push('Neural network');
    expect(await shown()).toEqual(['energy']);
    expect(models.calls).toMatchObject({ rank: 1, draftTitles: 0 });
  });

  it('depend on the abstract, and not on a comment', async () => {
    const { set, ask } = await connect();
    const keysOf = async (text: string) => {
      const { keyphrasesKey, titlesKey } = await ask('overview', { subject: await set('main.tex', text) });
      return [keyphrasesKey, titlesKey];
    };
    const first = await keysOf(paper(''));
    expect(await keysOf(paper('% A remark.'))).toEqual(first);
    for (const key of await keysOf(paper('', `${ABSTRACT} More.`))) expect(first).not.toContain(key);
  });

  it('are not made where the abstract has a problem', async () => {
    const { set, ask, models } = await connect();
    const subject = await set('main.tex', paper('', 'TODO'));
    expect((await ask('overview', { subject })).problem).toContain('placeholder');
    await expect(ask('titles', { subject })).rejects.toThrow('placeholder');
    expect(models.calls).toMatchObject({ rank: 0, draftTitles: 0 });
  });

  it('complete the item at the cursor in source form, and draft no title for it', async () => {
    const { set, completionsAfter, models } = await connect({ ranking: [], bank: ['R&D policy'] });
    await set('main.tex', paper('\\keywords{bridges, r}'));
    const range = { start: { line: 5, character: 19 }, end: { line: 5, character: 20 } };
    expect(await completionsAfter('main.tex', 'bridges, r')).toMatchObject({
      items: [{ label: 'R&D policy', textEdit: { range, newText: 'R\\&D policy' } }],
    });
    expect(await completionsAfter('main.tex', 'We tr')).toBeNull();
    expect(models.calls.draftTitles).toBe(0);
  });
});

it.each(['\\', '\\a', '\\an', '\\and'])('offers nothing in %s, but tells that it is in the list', async (typed) => {
  const { set, completionsAfter } = await connect();
  await set('main.tex', paper(`\\keywords{Bridges \\and Testbed ${typed}}`).replace('acmart', 'llncs'));
  expect(await completionsAfter('main.tex', `Testbed ${typed}`, 2)).toEqual([]);
});

describe('code actions', () => {
  it('offer a fix that several findings share once', async () => {
    const { set, actionsAfter } = await connect();
    await set('main.tex', paper('\\keywords{keyword1, keyword2, keyword3}'));
    const titles = await actionsAfter('main.tex', 'keyword1');
    expect(titles.filter((title) => title.startsWith('Remove all'))).toHaveLength(1);
  });

  it.each([
    ['main.tex', paper(''), '\\begin{abs', 'Create a keyword list from the best suggestions'],
    ['main.tex', paper('\\keywords{\n}'), '\\keyw', 'Add keyword “energy”'],
    [
      'paper.md',
      `---\ntitle: Bridges\nabstract: ${ABSTRACT}\ntags:\n  - faults\n---\n`,
      'tags',
      'Add keyword “energy”',
    ],
  ])('come on the line that opens a field of %s', async (name, text, cursor, title) => {
    const { set, actionsAfter } = await connect({ ranking: ['energy'] });
    await set(name, text);
    expect(await actionsAfter(name, cursor)).toContain(title);
  });
});

it('stays silent in notes, docs and blog posts until the author asks', async () => {
  const { set, ask, models, rulesIn, actionsAfter, completionsAfter, pathOf } = await connect();
  const folder = join(__dirname, '../manuscript/not-papers');
  const notes = readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]);
  notes.push(['todo.md', '---\ntags: [todo, work]\n---\n']);
  for (const [name, text] of notes) {
    await set(name, text);
    for (const line of text.split('\n').slice(0, 15)) {
      expect(await actionsAfter(name, line)).toEqual([]);
      expect(await completionsAfter(name, line.slice(0, -1))).toBeNull();
    }
  }
  const { file } = await set('main.tex', paper('\\keywords{bridges, bridges}'));
  await vi.waitFor(() => expect(rulesIn('main.tex')).toEqual(['duplicate-keyword']), 50_000);
  expect(notes.flatMap(([name]) => rulesIn(name))).toEqual([]);
  expect(await ask('firstPaper', { files: [...notes.map(([name]) => pathOf(name)), file] })).toEqual({ file });
  expect(models.calls.rank).toBe(0);

  await ask('overview', { subject: { file: pathOf('todo.md') } });
  await vi.waitFor(() => expect(rulesIn('todo.md')).toEqual(['placeholder-keyword']), 50_000);
});

it("applies a vocabulary's fix though the server has forgotten the finding since it was shown", async () => {
  const { set, ask, connection, engine, uriOf, pathOf } = await connect({
    onDisk: { 'terms.txt': 'Bridges\n' },
    settings: {
      keyphrases: {
        get vocabulary() {
          return { file: pathOf('terms.txt') };
        },
      },
    },
  });
  const subject = await set('main.tex', document(paper('\\keywords{bridge}')));
  const { message, fixes } = await vi.waitUntil(async () => (await ask('overview', { subject })).findings[0], 30_000);
  const { outsideVocabulary } = engine;
  engine.outsideVocabulary = (...question) => sleep(200).then(() => outsideVocabulary(...question));
  await connection.sendNotification('workspace/didChangeWatchedFiles', {
    changes: [{ uri: uriOf('terms.txt'), type: 2 }],
  });
  const { files } = await ask('plan', choice(subject.file, { kind: 'fix', message, label: fixes[0] }));
  expect(files[0].edits.map(({ text }) => text)).toEqual(['Bridges']);
});
