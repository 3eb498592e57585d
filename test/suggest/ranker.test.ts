import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, describe, expect, it, vi } from 'vitest';
import { Graphs } from '../../src/runtime/graphs';
import { Lexicon } from '../../src/runtime/lexicon';
import { Lines } from '../../src/runtime/lines';
import { ModelFolder } from '../../src/runtime/model-folder';
import { Corpus } from '../../src/suggest/memory/corpus';
import { closest } from '../../src/suggest/memory/papers';
import { keyOf } from '../../src/suggest/networks/phrase-key';
import { PaperEncoder } from '../../src/suggest/networks/paper-encoder';
import { bestSuggester } from '../../src/suggest/ranker/best';
import { FEATURE_NAMES, featuresOf } from '../../src/suggest/ranker/features';
import { textOf } from '../../src/suggest/ranker/inflection';
import { Nesting, shorterRuns } from '../../src/suggest/ranker/nesting';
import { Pool } from '../../src/suggest/ranker/pool';

const folder = new ModelFolder(join(__dirname, '../../models'));
const graphs = new Graphs(folder, { device: 'cpu', log: () => {} });
const encoder = new PaperEncoder(graphs, new Lexicon(folder));
const corpus = new Corpus(folder);
afterAll(() => graphs.dispose());

const paper = {
  title: 'GNNs for flood forecasting',
  abstract:
    'A graph neural network (GNN) follows the river. We compare the GNN with random forests and linear regression. ' +
    'Flood forecasting gains most where rainfall is heavy.',
  known: [],
};

async function open(text = paper) {
  return Pool.open(await encoder.of(text), corpus, FEATURE_NAMES);
}

async function featuresBy(pool, known: string[], body = undefined) {
  const { signals, proposed } = await pool.gather({ known, body });
  const rows = featuresOf(FEATURE_NAMES, [...proposed.keys()], signals);
  return new Map(
    [...proposed.keys()].map(({ key }, row) => [
      key,
      Object.fromEntries(FEATURE_NAMES.map((name, column) => [name, rows[row * FEATURE_NAMES.length + column]])),
    ]),
  );
}

describe("the ranker's features", () => {
  it("credit a term with its acronym's uses", async () => {
    const features = (await featuresBy(await open(), [])).get(keyOf('graph neural network'));
    expect(Math.expm1(features['text: count'])).toBeCloseTo(1);
    expect(Math.expm1(features['text: acronym count'])).toBeCloseTo(3);
    expect(features['text: acronym in title']).toBe(1);
  });

  it('place a phrase against the known keywords', async () => {
    const features = await featuresBy(await open(), ['random forest', 'graph neural network']);
    const [beside, within] = ['linear regression', 'neural network'].map((phrase) => features.get(keyOf(phrase)));
    expect(Math.expm1(beside['known: distance'])).toBeCloseTo(1);
    expect(beside['text: in a series']).toBe(1);
    expect(within['known: places of its own']).toBe(0);
    expect(beside['bank: likest known']).toBeGreaterThan(features.get(keyOf('rainfall'))['bank: likest known']);
  });

  it('mark a phrase that defines its acronym as a known keyword does', async () => {
    const features = await featuresBy(await open(), ['random forest (RF)']);
    const marked = (phrase: string) => features.get(keyOf(phrase))['known: define acronyms as it does'];
    expect(['graph neural network (GNN)', 'graph neural network'].map(marked)).toEqual([1, 0]);
  });

  it('do not depend on the lists that were ranked before', async () => {
    const used = await open();
    await featuresBy(used, ['rainfall', 'hydrology']);
    expect(await featuresBy(used, ['GNN'])).toEqual(await featuresBy(await open(), ['GNN']));
  });

  it.each([
    ['', 'x'],
    ['Only a title', ''],
    ['(A)', '(B) 1, 2 (and) of the ((C'],
  ])('are finite for the title "%s" and the abstract "%s"', async (title, abstract) => {
    const features = await featuresBy(await open({ title, abstract, known: [] }), ['of', '?', 'zzyzx']);
    expect(features.size).toBeGreaterThan(0);
    expect([...features.values()].flatMap(Object.values).filter((value) => !Number.isFinite(value))).toEqual([]);
  });
});

describe('the body', () => {
  const prose =
    'The graph neural network follows the river, and rainfall drives flood forecasting. ' +
    'We feed it with Kalvin Gauge Readings (KGR) from random forests and linear regression. The KGR come daily. ';
  const body = {
    sections: [{ heading: 'Kalvin gauge readings', text: prose.repeat(12) }],
    references: ['Flood forecasting in the Alps'],
  };

  it('adds candidates, and counts in its prose, headings and cited titles', async () => {
    const pool = await open();
    const key = keyOf('Kalvin gauge readings');
    expect((await featuresBy(pool, [])).has(key)).toBe(false);
    const features = await featuresBy(pool, [], body);
    expect(Math.expm1(features.get(key)['body: count'])).toBeCloseTo(12);
    expect(features.get(key)).toMatchObject({ 'body: defined': 1, 'body: never used': 0, 'text: present': 0 });
    expect(Math.expm1(features.get(key)['body: in headings'])).toBeCloseTo(1);
    expect(Math.expm1(features.get(keyOf('flood forecasting'))['body: cited titles with it'])).toBeCloseTo(1);
    expect(features.get(keyOf('deep learning'))['body: never used']).toBe(1);
    expect([...features.values()].flatMap(Object.values).every(Number.isFinite)).toBe(true);
  });

  it.each([
    ['thin', prose],
    ["a template's", 'Use this template to prepare your manuscript, and number each table in order. '.repeat(60)],
  ])('is ignored where it is %s', async (_, text) => {
    const pool = await open();
    const draft = { sections: [{ heading: 'Introduction', text }], references: [] };
    expect(await featuresBy(pool, [], draft)).toEqual(await featuresBy(pool, []));
  });

  it('is ignored by a ranker that was fitted without one', async () => {
    const names = FEATURE_NAMES.filter((name) => !name.startsWith('body'));
    const pool = await Pool.open(await encoder.of(paper), corpus, names);
    const keys = async (request) => [...(await pool.gather(request)).proposed.keys()].map(({ key }) => key);
    expect(await keys({ known: [], body })).toEqual(await keys({ known: [] }));
  });

  it('reruns no network when a sentence is typed', async () => {
    const pool = await open();
    await featuresBy(pool, ['rainfall'], body);
    const run = vi.spyOn(graphs, 'run');
    const sections = [{ ...body.sections[0], text: `${body.sections[0].text} It works.` }];
    await featuresBy(pool, ['rainfall'], { ...body, sections });
    expect(run).not.toHaveBeenCalled();
    run.mockRestore();
  });
});

it('gives a shortlist the scores of the whole ranking, and the same first ten', async () => {
  const best = bestSuggester(encoder, corpus, graphs, folder);
  const request = { ...paper, known: ['rainfall'] };
  const scored = async (wanted?: number) =>
    (await best.rank(request, undefined, wanted)).map(({ text, score }) => [text, expect.closeTo(score, 5)]);
  const shortlist = (await best.rank(request, undefined, 15)).map(({ text, score }) => [text, score]);
  const whole = await scored();
  expect(shortlist.length).toBeLessThan(whole.length / 2);
  expect(shortlist.slice(0, 10)).toEqual(whole.slice(0, 10));
  expect(await scored(50)).toHaveLength(whole.length);
});

it('finds the bank phrases that begin with some letters, most listed first', () => {
  const all = folder.lines('phrases.txt');
  for (const letters of ['Neur', 'α', '3d p', 'schrö', 'zzzz']) {
    const expected = all.filter((text) => text.toLowerCase().startsWith(letters.toLowerCase())).slice(0, 30);
    expect(corpus.beginningWith(letters, 30).map(({ text }) => text)).toEqual(expected);
  }
});

it('finds the closest papers as a stable sort does', () => {
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 60 }), fc.integer({ min: 1, max: 20 }), (values, count) => {
      const distances = values.map((value) => value | 0xe3);
      const sorted = [...distances.keys()].sort((a, b) => distances[a] - distances[b]);
      expect(closest(distances, count)).toEqual(sorted.slice(0, count));
    }),
    { seed: 1 },
  );
});

it('shows the noun for a modifier of the same sense', async () => {
  const abstract = 'Teams work collaboratively on spintronic devices that run adversarially robust models.';
  const { signals, proposed } = await (await open({ title: '', abstract, known: [] })).gather({ known: [] });
  const shown = (word: string) =>
    textOf(
      [...proposed.keys()].find(({ key }) => key === keyOf(word)),
      signals,
      corpus,
    ).toLowerCase();
  expect(['collaboratively', 'spintronic'].map(shown)).toEqual(['collaboration', 'spintronics']);
  expect(shown('adversarially robust')).toBe('adversarial robustness');
});

it('weighs a phrase against those around it and within it', () => {
  const nesting = new Nesting([
    ['salt marsh eros', 0.5],
    ['salt marsh', 0.25],
    ['marsh', 0.125],
  ]);
  expect(nesting.around('marsh')).toBe(0.75);
  expect(nesting.within(shorterRuns(['salt', 'marsh', 'eros']))).toBe(0.375);
  expect(nesting.withWord('salt')).toBe(0.75);
});

it('reads lines as splitting the text does', () => {
  const text = 'café\n\nα-helix\nlast';
  const lines = new Lines(Buffer.from(text));
  expect(Array.from({ length: lines.length }, (_, line) => lines.at(line))).toEqual(text.split('\n'));
});
