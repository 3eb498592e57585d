import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { lazy } from '../../src/core/memo';
import { stem, stemKey } from '../../src/core/stem';
import { Graphs } from '../../src/runtime/graphs';
import { Lexicon } from '../../src/runtime/lexicon';
import { ModelFolder } from '../../src/runtime/model-folder';
import { complete, readKnown, selectAndGenerate } from '../../src/runtime/networks';
import { MIN_PROBABILITY } from '../../src/runtime/phrase-search';
import { encode, read } from '../../src/runtime/encoding';
import { scoreDrafts } from '../../src/runtime/title-likelihood';
import { TITLE_END, TITLE_START, TitleModel } from '../../src/runtime/title-model';
import { piecesOf } from '../../src/runtime/title-plans';
import { searchTitles } from '../../src/runtime/title-search';
import { hashOf } from '../../src/runtime/tokens';
import { manuscriptWords } from '../../src/suggest/titles/words';

const rows = (file) =>
  readFileSync(join(__dirname, file), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const references = rows('pytorch.jsonl');
const papers = rows('papers.jsonl').map((paper, index) => ({ ...paper, pytorch: references[index] }));

const folder = new ModelFolder(join(__dirname, '../../models'));
const graphs = new Graphs(folder, { device: 'cpu', log: () => {} });
const lexicon = new Lexicon(folder);
const titleModel = new TitleModel(graphs, folder);
afterAll(() => graphs.dispose());

// The runtime multiplies in 8 bits, and PyTorch in 32.
const MOST_LOG_ERROR = 0.25;
// T5's extreme activations make that coarser, and each CPU rounds its own way, so one piece says little.
const MEAN_TITLE_LOG_ERROR = 0.15;

function expectChances(found, wanted) {
  expect(Object.keys(wanted).length).toBeGreaterThan(4);
  for (const [phrase, chance] of Object.entries(wanted)) {
    expect(Math.abs(Math.log(found.get(phrase) / Number(chance))), phrase).toBeLessThan(MOST_LOG_ERROR);
  }
}

async function meanTitleError({ source, plan, pieces, probabilities }) {
  const step = (await titleModel.read(source)).start();
  let [last, row, errors] = [TITLE_START, 0, 0];
  for (const piece of plan) {
    await step([{ last, parent: 0 }]);
    last = piece;
  }
  for (const [place, piece] of pieces.entries()) {
    const rows = [{ last: 7, parent: 0 }];
    rows.splice(place % 2, 0, { last, parent: row });
    row = place % 2;
    const next = (await step(rows))[row].find((continuation) => continuation.piece === piece);
    errors += Math.abs(next.logProbability - Math.log(probabilities[place]));
    last = piece;
  }
  return errors / pieces.length;
}

async function readingOf(paper) {
  const source = lexicon.source(paper.title, paper.abstract);
  return read(graphs, lexicon, source, (await encode(graphs, [source]))[0]);
}

describe.each(papers)('as PyTorch does on "$title"', (paper) => {
  const { pytorch } = paper;
  const beams = { width: pytorch.width, leastProbability: MIN_PROBABILITY };

  it('splits, stems and hashes', () => {
    const { pieces, words } = lexicon.source(paper.title, paper.abstract);
    expect(pieces).toEqual(pytorch.pieces);
    expect(words.map((word) => word.text)).toEqual(pytorch.words);
    expect(words.map((word) => hashOf(stem(word.text)))).toEqual(pytorch.stemHashes);
    expect(titleModel.source(paper.abstract, paper.known)).toEqual(pytorch.title.source);
  });

  it('completes with DKPC', async () => {
    const known = await readKnown(graphs, lexicon, paper.known);
    expectChances(await complete(graphs, await readingOf(paper), known, beams), pytorch.dkpc);
  });

  it('selects and generates with SGG', async () => {
    const { selected, generated } = await selectAndGenerate(graphs, await readingOf(paper), beams);
    expectChances(selected, pytorch.selected);
    expectChances(generated, pytorch.generated);
  });

  it('scores a title piece by piece, whichever row of the cache holds it', async () => {
    expect(await meanTitleError(pytorch.title)).toBeLessThan(MEAN_TITLE_LOG_ERROR);
  });
});

it("scores a title as PyTorch does with a GPU's decoder, which is given no cache", async () => {
  const inUse = vi.spyOn(graphs, 'inUse', 'get').mockReturnValue({ device: 'cuda', reason: '' });
  const run = vi.spyOn(graphs, 'run');
  onTestFinished(() => [inUse, run].forEach((spy) => spy.mockRestore()));
  expect(await meanTitleError(papers[0].pytorch.title)).toBeLessThan(MEAN_TITLE_LOG_ERROR);
  const [graph, { memory, ...others }] = run.mock.lastCall;
  expect(graph).toBe('title-recomputing-decoder');
  expect(Object.values(others).reduce((size, tensor) => size + tensor.size, 0)).toBeLessThan(memory.size);
});

describe('the search for titles', () => {
  const [paper] = papers;
  const source = lazy(() => titleModel.read(paper.pytorch.title.source));
  const plans = [
    { form: 'subtitle', probability: 0.5, length: 2 },
    { form: 'topic', probability: 0.5, length: 1, phrase: paper.known[0] },
  ];
  const constraints = { ...manuscriptWords(paper), costOf: () => 0 };
  const search = async (given, changes = {}) =>
    (await searchTitles(titleModel, await source(), given, { ...constraints, ...changes })).map(({ text }) => text);

  it('follows each of several plans at once', async () => {
    const named = { form: 'name', probability: 0.5, length: 1, name: { text: 'Marsh-2', isAnnounced: true } };
    const drafts = await searchTitles(titleModel, await source(), [...plans, named], constraints);
    const [subtitled, covering, withName] = [...plans, named].map(
      (plan) => drafts.find((one) => one.plan === plan).text,
    );
    expect(subtitled).toMatch(/\S \S+: \S/);
    expect(covering).not.toContain(':');
    expect(stemKey(covering)).toContain(stemKey(paper.known[0]));
    expect(withName).toMatch(/^Marsh-2: \S/);
  });

  it('writes no word that is refused, or that costs much', async () => {
    const [usual] = await search([plans[1]]);
    const refused = usual.toLowerCase().match(/\p{L}{6,}/u)[0];
    const wordsOf = (text) => text.toLowerCase().split(/\P{L}+/u);
    for (const changes of [
      { allows: (word) => word !== refused, allowsStart: () => true },
      { costOf: (text) => (wordsOf(text).includes(refused) ? 50 : 0) },
    ]) {
      const others = await search([plans[1]], changes);
      expect(others).not.toEqual([]);
      expect(others.flatMap(wordsOf)).not.toContain(refused);
    }
  });

  it('can spell a long word twice, but repeats no three words', async () => {
    const pieces = titleModel.encode('vinyl methacrylate and methyl methacrylate');
    const loop = titleModel.encode('tides of the sea and tides of the sea');
    const dictated = async (title) => {
      const left = [...title, TITLE_END];
      const waiting = piecesOf(plans[1], titleModel).before.map(() => []);
      const step = async () => [waiting.pop() ?? [{ piece: left.shift(), logProbability: 0 }]];
      const free = { allows: () => true, allowsStart: () => true, costOf: () => 0 };
      return (await searchTitles(titleModel, { start: () => step }, [plans[1]], free)).map(({ text }) => text);
    };
    expect(await dictated(pieces)).toEqual(['vinyl methacrylate and methyl methacrylate']);
    expect(await dictated(loop)).toEqual([]);
  });

  it('scores drafts together as it does alone, and a shuffled one lower', async () => {
    const fluent = paper.title.toLowerCase();
    const drafts = [fluent, `${fluent} of of`, fluent.split(' ').reverse().join(' ')].map((text) => ({
      text,
      plan: plans[1],
    }));
    const totals = async (some) =>
      (await scoreDrafts(titleModel, await source(), some)).map(({ logProbability }) => logProbability);
    const [together, [alone]] = [await totals(drafts), await totals([drafts[1]])];
    expect(together[1]).toBeCloseTo(alone, 0);
    expect(together[0]).toBeGreaterThan(Math.max(together[1], together[2]) + 3);
  });

  it('stops when it is cancelled', async () => {
    const cancellation = new AbortController();
    const reading = titleModel.read(paper.pytorch.title.source, cancellation.signal);
    setImmediate(() => cancellation.abort());
    await expect(reading).rejects.toMatchObject({ name: 'AbortError' });
  });
});

it('encodes a group as it encodes each paper alone', async () => {
  const sources = papers.map((paper) => lexicon.source(paper.title, paper.abstract));
  const together = await encode(graphs, sources);
  for (const [index, source] of sources.entries()) {
    const [alone] = await encode(graphs, [source]);
    expect(together[index].dims).toEqual(alone.dims);
    const errors = Array.from(alone.data as Float32Array, (value, at) =>
      Math.abs(value - Number(together[index].data[at])),
    );
    expect(errors.reduce((sum, error) => sum + error) / errors.length).toBeLessThan(0.02);
  }
});
