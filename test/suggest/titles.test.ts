import { describe, expect, it } from 'vitest';
import { AuthorStyle } from '../../src/core/author-style';
import { PaperText } from '../../src/core/paper-text';
import { stem } from '../../src/core/stem';
import { createEngine } from '../../src/suggest/engine';
import { chooseTitles } from '../../src/suggest/titles/choose';
import { Grounding } from '../../src/suggest/titles/grounding';
import { contributionName } from '../../src/suggest/titles/name';
import { formPlans, phrasePlans } from '../../src/suggest/titles/plans';
import { manuscriptWords } from '../../src/suggest/titles/words';
import { fakeModels } from '../support/fake-models';

const paper = {
  title: 'Notes on a changing coast',
  abstract:
    'Salt marshes shelter the coast of Denmark. TideNet, our convolutional model, maps their erosion in 12 bays ' +
    'from Sentinel-2 images with Tidal Graph Networks (TGNs). Sediment supply decides which of 3 kinds survive. ' +
    'The rest are classified by hand.',
  known: [] as string[],
};
const SOUND = 'Erosion of salt marshes in Denmark';

const titles = (drafts: string[], changes = {}) =>
  createEngine(fakeModels({ drafts })).titles({ ...paper, ...changes });
const texts = (found) => found.map(({ text }) => text);

describe('the words of a title', () => {
  const words = manuscriptWords({ ...paper, known: ['remote sensing'] });

  it.each(['marsh', 'mapping', 'classification', 'tidenet', '12', 'sensing', 'changing', 'through', 'approach'])(
    'may hold "%s"',
    (word) => expect([words.allows(word), words.allowsStart(word)]).toEqual([true, true]),
  );

  it.each(['norway', '40', 'seven', 'lidar', 'bayesian', 'marshifying', 'tidenetwork', 'survey', 'novel', 'sedim'])(
    'may not hold "%s"',
    (word) => expect(words.allows(word)).toBe(false),
  );

  it('lack the name that opens one title', () => {
    expect(manuscriptWords(paper, 'TideNet').allows('tidenet')).toBe(false);
  });

  it('are ruled out as soon as their first letters are', () => {
    expect(['sedim', 'norw'].map((letters) => words.allowsStart(letters))).toEqual([true, false]);
  });
});

describe("a search's costs", () => {
  const abstract = 'We measure soil carbon and soil water in long-term plots.';
  const grounding = new Grounding(new PaperText({ title: '', abstract }));

  it.each(['soil carbon and soil water', 'long-term plot-based carbon ', 'soil-wat'])('spare "%s"', (start) =>
    expect(grounding.costOf(start)).toBe(0),
  );

  it.each(['carbon in plots with carbon', 'soil carbon and soil carbon', 'soil-plot '])('fall on "%s"', (start) =>
    expect(grounding.costOf(start)).toBeGreaterThan(2),
  );
});

describe("the contribution's name", () => {
  it.each([
    ['We present \\textbf{Shorely}, an atlas of islands.', 'Shorely'],
    ['Unlike BERT, it is small. We build a new filter called tidewrack for buoys.', 'tidewrack'],
    ['We propose Tidal Graph Pooling (TiGP). TiGP beats ResNet, and ResNet is slow.', 'TiGP'],
    ['We present Tide Atlas, a map of bays. Rangers read Tide Atlas daily.', 'Tide Atlas'],
    ['We present the Dutch Tide Atlas, a map of bays. Rangers read the Dutch Tide Atlas.', 'Dutch Tide Atlas'],
    ['We propose the MArsh Erosion Network (MAREN). MAREN maps bays, and MAREN is small.', 'MAREN'],
    ['We present our TWX system for buoys.', 'TWX'],
    ['MarshCam counts birds. Rangers liked MarshCam.', 'MarshCam'],
    ['We introduce Bayesian methods for marshes in Denmark.', undefined],
    ['We present a study of magnetic resonance imaging (MRI). MRI is slow, and MRI is dear.', undefined],
  ])('in "%s"', (abstract, name) => {
    expect(contributionName(abstract, new Map())?.text).toBe(name);
  });

  it('is guessed where only the selector speaks for it', () => {
    const abstract = 'The GULLS survey counts birds.';
    expect(contributionName(abstract, new Map())).toBeUndefined();
    expect(contributionName(abstract, new Map([[stem('gulls'), 0.9]]))).toMatchObject({ isAnnounced: false });
  });
});

describe('plans', () => {
  const forms = Object.entries({
    method: 0.4,
    topic: 0.2,
    question: 0.13,
    problem: 0.11,
    subtitle: 0.1,
    name: 0.06,
  }).map(([form, probability]) => ({ form, probability, length: 1 }));

  it('take the likely forms, and the name where there is one', () => {
    const name = { text: 'TideNet', isAnnounced: true };
    expect(formPlans(forms).map(({ form }) => form)).toEqual(['method', 'topic', 'problem']);
    expect(formPlans(forms, name)[0]).toMatchObject({ form: 'name', name });
  });

  it('ask for the selected phrases that no draft has, and none twice', () => {
    const topics = ['salt marshes', 'bays', 'graph networks', 'networks'].map((text) => ({ text, score: 0.3 }));
    const selected = new Map(
      Object.entries({ salt: 0.9, marsh: 0.9, bay: 0.1, graph: 0.5, network: 0.5 }).map(([word, p]) => [stem(word), p]),
    );
    const plans = phrasePlans(topics, { forms, selected }, [{ text: SOUND, plan: forms[0] }]);
    expect(plans.map(({ phrase }) => phrase)).toEqual(['graph networks', 'bays']);
  });
});

describe('titles', () => {
  it.each([
    ['another version', 'Erosion in Sentinel-3 images'],
    ['an open bracket', 'Tidal graph networks (TGNs for erosion'],
    ['a cut-off end', 'Sediment supply and the'],
    ['two subtitles', 'TideNet: erosion: a model of bays'],
    ['a broken compound', 'Salt- marsh erosion in bays'],
    ['a formula', 'Erosion of x_i bays'],
    ['the present title', 'Notes on Changing Coasts.'],
  ])('drops a draft with %s', async (_, draft) => {
    expect(texts(await titles([draft, SOUND]))).toEqual([SOUND]);
  });

  it('does not take a draft that repeats itself for sound', async () => {
    const found = await titles(['Sediment supply for coasts with sediment supply', SOUND]);
    expect(found).toMatchObject([{ text: SOUND, sound: true }, { sound: false }]);
  });

  it.each([
    ['Notes on a changing coast', 'TideNet: Tidal graph networks for the bays of Denmark'],
    ['Notes on a Changing Coast', 'TideNet: Tidal Graph Networks for the Bays of Denmark'],
    ['', 'TideNet: Tidal Graph Networks for the Bays of Denmark'],
    ['A Coast: the salt marsh in decline', 'TideNet: tidal graph networks for the bays of Denmark'],
  ])('is cased like "%s"', async (title, expected) => {
    const found = await titles(['tidenet: Tidal Graph Networks for the bays of denmark.'], { title });
    expect(texts(found)).toEqual([expected]);
  });

  it("gives an acronym the manuscript's article", async () => {
    const abstract = `${paper.abstract} We fit an SVM, and a NOAA buoy checks it.`;
    const found = await titles(['Erosion by a SVM and an NOAA buoy'], { abstract });
    expect(texts(found)).toEqual(['Erosion by an SVM and a NOAA buoy']);
  });

  it('takes the present title without its name as a repeat', async () => {
    const title = 'TideNet: Mapping marsh erosion';
    expect(texts(await titles(['Mapping marsh erosion', SOUND], { title }))).toEqual([SOUND]);
  });
});

describe('the set of titles', () => {
  const choose = (...judged: [string, number, number][]) =>
    chooseTitles(
      judged.map(([text, soundness, expectedOverlap]) => ({
        text,
        soundness,
        expectedOverlap,
        isNamed: text.includes(':'),
      })),
      paper.title,
      new AuthorStyle(paper),
    );

  it('puts a different title before a better variant, which is not marked as sound', () => {
    const [variant, other] = ['Erosion of the salt marshes of Denmark', 'Graph networks for Sentinel-2 images'];
    expect(choose([variant, 0.9, 0.59], [other, 0.9, 0.3], [SOUND, 0.9, 0.6])).toMatchObject([
      { text: SOUND, sound: true },
      { text: other, sound: true },
      { text: variant, sound: false },
    ]);
  });

  it('marks none as sound where the judge doubts all', () => {
    expect(choose([SOUND, 0.4, 0.6])).toMatchObject([{ text: SOUND, sound: false }]);
  });

  it('asks more of a further title than of the first', () => {
    const chosen = choose([SOUND, 0.7, 0.6], ['Graph networks for Sentinel-2 images', 0.7, 0.5]);
    expect(chosen).toMatchObject([{ text: SOUND, sound: true }, { sound: false }]);
  });

  it('holds five, with falling scores, and keeps a place for the name', () => {
    const plain = ['Salt marshes', 'Sediment supply', 'Tidal graphs', 'Bays', 'Images', 'Maps'];
    const chosen = choose(...plain.map((text, i) => [`${text} at sea`, 0.9, 0.6 - i / 100]), [
      'TideNet: a map',
      0.9,
      0.1,
    ]);
    expect(texts(chosen)).toHaveLength(5);
    expect(texts(chosen)).toContain('TideNet: A map');
    expect(chosen.map(({ score }) => score)).toEqual(chosen.map(({ score }) => score).sort((a, b) => b - a));
  });
});
