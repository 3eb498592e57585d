import { describe, expect, it } from 'vitest';
import { AuthorStyle } from '../../src/core/author-style';
import { createEngine } from '../../src/suggest/engine';
import { chooseTitles } from '../../src/suggest/titles/choose';
import { fakeModels } from '../support/fake-models';

const paper = {
  title: 'Notes on a changing coast',
  abstract:
    'Salt marshes shelter the coast of Denmark. TideNet, our convolutional model, maps their erosion in 12 bays ' +
    'from Sentinel-2 images with Tidal Graph Networks (TGNs). Sediment supply decides which of 3 kinds survive. ' +
    'The rest are mapped by hand.',
  known: [] as string[],
};
const SOUND = 'Mapping salt marsh erosion from orbit';

async function titles(drafts: string[], changes = {}) {
  const changed = { ...paper, ...changes };
  const scored = drafts.map((text) => ({ text, score: 0.5 }));
  const reserves = { topics: async () => [], finish: async () => [] };
  return (await chooseTitles(scored, changed, new AuthorStyle(changed), reserves)).map(({ text }) => text);
}

describe('titles', () => {
  it.each([
    ['a number that the manuscript lacks', 'Erosion in 40 bays'],
    ['a number in words', 'Erosion in seven bays'],
    ['a name', 'Salt marshes of Norway'],
    ['a name in lower case', 'A bayesian model of erosion'],
    ['an acronym', 'Mapping erosion with LiDAR'],
    ['another version', 'Erosion in Sentinel-3 images'],
    ['an invented word', 'Marshifying the eroding coast'],
    ['a doubled word', 'Salt salt marsh erosion'],
    ['a doubled phrase', 'Sediment supply for coasts with sediment supply'],
    ['a word joined to itself', 'Erosion and erosion in bays'],
    ['an open bracket', 'Tidal graph networks (TGNs for erosion'],
    ['a cut-off end', 'Sediment supply and the'],
    ['an end without its noun', 'Sediment mapped by convolutional'],
    ['an end on a participle that the text goes on from', 'Marsh erosion mapped'],
    ['two subtitles', 'TideNet: erosion: a model of bays'],
    ['markup', 'Erosion of $x$ bays'],
    ['the present title', 'Notes on Changing Coasts.'],
  ])('drops a draft with %s', async (_, draft) => {
    expect(await titles([draft, SOUND])).toEqual([SOUND]);
  });

  it.each([
    ['Notes on a changing coast', 'TideNet: Tidal graph networks for the bays of Denmark'],
    ['Notes on a Changing Coast', 'TideNet: Tidal Graph Networks for the Bays of Denmark'],
    ['', 'TideNet: Tidal Graph Networks for the Bays of Denmark'],
    ['A Coast: the salt marsh in decline', 'TideNet: tidal graph networks for the bays of Denmark'],
  ])('is cased like "%s"', async (title, expected) => {
    expect(await titles(['tidenet: Tidal Graph Networks for the bays of denmark.'], { title })).toEqual([expected]);
  });

  it('gives five that differ, the most agreed first', async () => {
    const others = [
      'Sediment supply decides the fate of marshes',
      'TideNet, a convolutional model of the coast',
      'Erosion in 12 bays of Denmark',
      'Tidal graph networks for Sentinel-2 images',
    ];
    const shown = await titles([
      others[0],
      'Mapping the erosion of salt marshes from orbit',
      SOUND,
      `${SOUND} today`,
      ...others.slice(1),
    ]);
    expect(shown[0]).toMatch(/^Mapping/);
    expect(shown.slice(1).sort()).toEqual(others.sort());
  });

  it.each([
    ['in sediment supply of salt marshes', 'Sediment supply of salt marshes'],
    ['in search of salt marshes', 'In search of salt marshes'],
    ['tidal graph networks (TGNs) for erosion', 'Tidal graph networks for erosion'],
    ['a simple, and convolutional model of bays', 'A simple and convolutional model of bays'],
    ['erosion by the -tidal model', 'Erosion by the tidal model'],
    ['solving tidal equations of order', 'Solving tidal equations'],
  ])('mends "%s"', async (draft, expected) => {
    expect(await titles([draft], { abstract: `${paper.abstract} Tides obey equations of order $n$.` })).toEqual([
      expected,
    ]);
  });

  it('takes the present title without its name as a repeat', async () => {
    expect(await titles([SOUND], { title: 'TideNet: Mapping marsh erosion' })).toHaveLength(1);
    expect(await titles(['Mapping marsh erosion'], { title: 'TideNet: Mapping marsh erosion' })).toEqual([]);
  });

  it('fills up with what the abstract announces, and then with its topics', async () => {
    const abstract = `${paper.abstract} We present Shorely, a free atlas of sinking islands that anyone can edit.`;
    const ranking = ['salt marshes', 'sediment supply', 'Sentinel-2 images', 'Denmark', 'coast', 'erosion', 'bays'];
    const shown = await createEngine(fakeModels({ drafts: [SOUND], ranking })).titles({ ...paper, abstract });
    expect(shown.map(({ text }) => text)).toEqual([
      SOUND,
      'Shorely: A free atlas of sinking islands',
      'Salt marshes: Sediment supply and Sentinel-2 images',
      'Salt marshes: Denmark and coast',
      'Salt marshes: Erosion and bays',
    ]);
  });

  it('has the model finish titles from the best phrases before it lists them', async () => {
    const ranking = ['salt marshes', 'TideNet', 'sediment supply', 'salt', 'bays', 'erosion'];
    const models = fakeModels({ drafts: [SOUND], ranking, ending: 'in the bays' });
    const shown = (await createEngine(models).titles(paper)).map(({ text }) => text);
    expect(shown.slice(1, 4).sort()).toEqual([
      'Erosion in the bays',
      'Salt marshes in the bays',
      'Sediment supply in the bays',
    ]);
    expect(shown[4]).toContain(':');
  });

  it('prefers a title in the words of the manuscript, and then the one that the model finds likelier', async () => {
    expect(
      (await titles(['Artificial marshes in Denmark', 'Eroding marshes in Denmark', 'Salt marshes in Denmark']))[0],
    ).toMatch(/^Salt/);
    const drafts = [
      { text: 'Salt marshes in Denmark', score: 0.2 },
      { text: 'Sediment supply in Denmark', score: 0.4 },
    ];
    const reserves = { topics: async () => [], finish: async () => [] };
    expect((await chooseTitles(drafts, paper, new AuthorStyle(paper), reserves))[0].text).toBe(drafts[1].text);
  });

  it.each([
    ['We present a simple two-step approach.', []],
    ['We examine the erosion of a salt marsh relative to its age.', ['The erosion of a salt marsh']],
  ])('takes only a whole phrase about the subject from "%s"', async (sentence, expected) => {
    const draft = 'Mapping coastal marsh erosion from orbit with TideNet';
    expect(await titles([draft], { abstract: `${paper.abstract} ${sentence}` })).toEqual([draft, ...expected]);
  });

  it("prefers a title with the author's keywords", async () => {
    const drafts = ['Salt marshes in Denmark', 'Sediment supply in Denmark'];
    expect(await titles(drafts)).toEqual(drafts);
    expect(await titles(drafts, { known: ['sediment supply'] })).toEqual(drafts.toReversed());
  });
});
