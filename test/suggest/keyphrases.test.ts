import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { presenceTest, stemKey } from '../../src/core/stem';
import { createEngine } from '../../src/suggest/engine';
import { fakeModels, type FakeOptions } from '../support/fake-models';

const paper = {
  title: 'Tracking Salt Marsh Erosion From Orbit',
  abstract:
    'Salt marshes shelter coasts and store carbon. We train Tidal Graph Networks (TGNs) on Sentinel-2 images ' +
    'of non-linear channels, with self-supervised pre-training written in C++. The behaviour of sediment, waves ' +
    'and roots shows in time-series data \\textbf{clearly}, as convolutional filters find cobalt(II) stains.',
  known: [] as string[],
};

function listed(text: string) {
  return { text, evidence: { corpusPapers: 50 } };
}

async function shown(ranking: FakeOptions['ranking'], known: string[] = []) {
  const phrases = await createEngine(fakeModels({ ranking })).keyphrases({ ...paper, known });
  return phrases.map(({ text }) => text);
}

describe('keyphrases', () => {
  it('leaves out the listed keywords in any form', async () => {
    const ranking = ['salt marshes', 'TGNs', 'pretraining', 'sediment'];
    expect(await shown(ranking, ['salt marsh', 'tidal graph network', 'pre-training'])).toEqual(['sediment']);
  });

  it.each([
    ['dimension reduction', 'dimensionality reduction'],
    ['tidal graph network model', 'TGNs'],
  ])('takes a listed "%s" to cover "%s"', async (known, candidate) => {
    expect(await shown([listed(candidate)])).toEqual([candidate]);
    expect(await shown([listed(candidate)], [known])).toEqual([]);
  });

  it('leaves out the start of a term that is already shown', async () => {
    expect(await shown(['tidal graph networks', 'tidal graph'])).toEqual(['tidal graph networks']);
  });

  it('leaves out a weak new phrase that nothing ties to the paper', async () => {
    const weak = (text: string, evidence = {}) => ({ text, score: 0.01, evidence: { corpusPapers: 50, ...evidence } });
    const ranking = [
      listed('remote sensing'),
      weak('cloud computing'),
      weak('social networks'),
      weak('wetlands', { similarPapers: 3 }),
      weak('sediment waves'),
      weak('carbon'),
    ];
    expect(await shown(ranking)).toEqual(['remote sensing', 'wetlands', 'sediment waves', 'carbon']);
  });

  it('puts such a phrase after the first fifteen of a longer list', async () => {
    const guess = { ...listed('cloud computing'), score: 0.01 };
    const ranking = [guess, ...Array.from({ length: 17 }, (_, i) => listed(`marsh type ${i}`))];
    const phrases = await createEngine(fakeModels({ ranking })).keyphrases(paper, { limit: 20 });
    expect(phrases.findIndex(({ text }) => text === guess.text)).toBe(15);
  });

  it.each([
    [['salt marsh'], 'tidal graph networks'],
    [['synthetic aperture radar (SAR)'], 'tidal graph networks (TGNs)'],
    [['Synthetic Aperture Radar (SAR)'], 'Tidal Graph Networks (TGNs)'],
  ])('gives an acronym in brackets only as the list %j does', async (known, expected) => {
    expect(await shown(['Tidal Graph Networks (TGNs', 'tidal graph networks', 'TGNs'], known)).toEqual([expected]);
  });

  it('leaves out a phrase that only ever modifies another, or that an accent cuts short', async () => {
    const abstract =
      "We grow boron-doped crystals and test them by the Painlev\\'{e} method, with fuzzy logic control and a testbed layout.";
    const ranking = ['boron-doped', listed('Painlev'), listed('fuzzy logic'), 'testbed'];
    const phrases = await createEngine(fakeModels({ ranking })).keyphrases({ ...paper, abstract });
    expect(phrases.map(({ text }) => text)).toEqual(['fuzzy logic', 'testbed']);
  });

  it('tells terms from what only looks like them', async () => {
    const abstract = 'Free will is tested at 50Hz by the Burrows-Wheeler transform, which is known to be lossless.';
    const ranking = ['free will', '50Hz', 'burrows-wheeler transform', 'lossless'];
    const phrases = await createEngine(fakeModels({ ranking })).keyphrases({ ...paper, abstract });
    expect(phrases.map(({ text }) => text)).toEqual(['free will', 'Burrows-Wheeler transform']);
  });

  it('lets a phrase end in a noun that mostly modifies others', async () => {
    const abstract = 'We image the ageing brain, and trace lithium in it.';
    const ranking = ['ageing brain', listed('lithium'), listed('neural')];
    const phrases = await createEngine(fakeModels({ ranking })).keyphrases({ ...paper, abstract });
    expect(phrases.map(({ text }) => text)).toEqual(['ageing brain', 'lithium']);
  });

  it('keeps the higher of two forms', async () => {
    expect(await shown(['tgns', 'Tidal Graph Networks', 'pre-training', 'pretraining'])).toEqual([
      'TGNs',
      'pre-training',
    ]);
  });

  it.each([
    ['sentinel 2', 'Sentinel-2'],
    ['self supervised pre training', 'self-supervised pre-training'],
    ['c', 'C++'],
    ['cobalt(II', 'cobalt(II)'],
    ['time series', 'time series'],
    ['Animal Behavior', 'animal behaviour'],
    ['Synthetic aperture radar (SAR)', 'synthetic aperture radar'],
    ['"wetlands".', 'wetlands'],
    ['in situ measurements', 'in situ measurements'],
    ['Quality of Life', 'quality of life'],
    ['vitamin A', 'vitamin A'],
    ['F#', 'F#'],
  ])('writes %s as %s', async (given, expected) => {
    expect(await shown([listed(given)])).toEqual([expected]);
  });

  it.each([
    'coasts and store',
    'images of',
    'the behaviour',
    'we train',
    'sediment waves',
    'orbit salt marshes',
    'linear channels',
    'supervised pre-training',
    'convolutional',
    'marsh marsh erosion',
    'marshal erodification',
    'textbf',
    'salt <unk>',
    '<digit> images',
    '$x$ axis',
    'ocean (waves',
    '2',
    '',
  ])('drops "%s"', async (fragment) => {
    expect(await shown([fragment, 'sediment'])).toEqual(['sediment']);
  });

  it.each([
    [['carbon storage'], ['salt marsh erosion', 'Sentinel-2 images', 'Bayesian inference']],
    [['Carbon storage'], ['Salt marsh erosion', 'Sentinel-2 images', 'Bayesian inference']],
    [['Carbon Storage'], ['Salt Marsh Erosion', 'Sentinel-2 Images', 'Bayesian Inference']],
  ])('follows the case of %j', async (known, expected) => {
    expect(await shown(['Salt Marsh Erosion', 'sentinel-2 images', 'bayesian inference'], known)).toEqual(expected);
  });

  it('keeps the score and evidence, and tells presence by the words shown', async () => {
    const ranking = [{ text: 'behavior', score: 0.4, present: false, evidence: { corpusPapers: 9 } }];
    expect(await createEngine(fakeModels({ ranking })).keyphrases(paper)).toMatchObject([
      { ...ranking[0], text: 'behaviour', present: true },
    ]);
  });

  it('keeps room for new phrases in a long list, which extends the short one', async () => {
    const names = (prefix: string) => Array.from({ length: 250 }, (_, i) => `${prefix}${i}`);
    const long = { ...paper, abstract: names('P').join(', ') };
    const engine = createEngine(fakeModels({ ranking: [...names('P'), ...names('Q').map(listed)] }));
    const phrases = await engine.keyphrases(long, { limit: 200 });
    expect(phrases).toHaveLength(200);
    expect(phrases.filter(({ present }) => !present).length).toBeGreaterThanOrEqual(60);
    expect(await engine.keyphrases(long, { limit: 10 })).toEqual(phrases.slice(0, 10));
  });

  it('answers for any text', async () => {
    const piece = fc.oneof(
      fc.constantFrom(' ', ' ', '-', '(', ')', '. ', 'AB', 'of', 'İ', 'salt', 'Marsh'),
      fc.string({ unit: 'grapheme' }),
    );
    const text = fc.array(piece).map((pieces) => pieces.join(''));
    await fc.assert(
      fc.asyncProperty(text, text, fc.array(text), fc.array(text), async (title, abstract, known, ranking) => {
        const engine = createEngine(fakeModels({ ranking: [...ranking, title], drafts: ranking }));
        for (const phrase of await engine.keyphrases({ title, abstract, known })) {
          expect(phrase.present).toBe(presenceTest({ title, abstract })(stemKey(phrase.text)));
          expect(known).not.toContain(phrase.text);
        }
        expect((await engine.titles({ title, abstract, known })).length).toBeLessThanOrEqual(5);
      }),
      { seed: 1, numRuns: 100 },
    );
  });
});

describe('completions', () => {
  const models = () =>
    fakeModels({
      ranking: ['sediment', 'coastal salt flats', 'salt marshes'],
      bank: ['Salinity', 'Salt Marsh', 'salmon', 'erosion'],
    });

  async function completed(typed: string, changes = {}) {
    return (await createEngine(models()).completions({ ...paper, ...changes }, typed)).map(({ text }) => text);
  }

  it("puts the paper's suggestions before the bank's phrases", async () => {
    expect(await completed('SAL')).toEqual(['salt marshes', 'coastal salt flats', 'salinity', 'salmon']);
  });

  it('leaves out listed keywords and follows their case', async () => {
    expect(await completed('sal', { known: ['Salt Marsh'] })).toEqual(['Coastal Salt Flats', 'Salinity', 'Salmon']);
  });

  it('offers the suggestions before a letter is typed', async () => {
    expect(await completed('')).toEqual(['sediment', 'coastal salt flats', 'salt marshes']);
  });

  it('runs no network for a placeholder abstract, and never the title model', async () => {
    const used = models();
    const phrases = await createEngine(used).completions({ ...paper, abstract: 'TODO' }, 'ero');
    expect(phrases.map(({ text }) => text)).toEqual(['erosion']);
    expect(used.calls).toMatchObject({ rank: 0, draftTitles: 0 });
  });
});

describe('notices', () => {
  it('says how much of a long abstract was read', () => {
    const engine = createEngine(fakeModels());
    expect(engine.notices(paper)).toEqual([]);
    expect(engine.notices({ ...paper, abstract: 'marsh '.repeat(1200) })).toEqual([
      'The abstract has 1,200 words. The models read the first 400.',
    ]);
  });
});

it('cuts no name or loan after its particle', async () => {
  const abstract = 'We assemble genomes de novo with a de Bruijn graph.';
  const engine = createEngine(fakeModels({ ranking: ['novo', 'Bruijn graph', 'de Bruijn graph'] }));
  const phrases = await engine.keyphrases({ title: '', abstract, known: [] });
  expect(phrases.map(({ text }) => text)).toEqual(['de Bruijn graph']);
});
