import { describe, expect, it } from 'vitest';
import { createEngine } from '../../src/suggest/engine';
import { fakeModels } from '../support/fake-models';

const paper = {
  title: 'Notes on a changing coast',
  abstract:
    'Salt marshes shelter the coast of Denmark. TideNet, our convolutional model, maps their erosion in 12 bays ' +
    'from Sentinel-2 images with Tidal Graph Networks (TGNs). Sediment supply decides which of 3 kinds survive.',
  known: [] as string[],
};
const SOUND = 'Mapping salt marsh erosion from orbit';

async function titles(drafts: string[], changes = {}) {
  return (await createEngine(fakeModels({ drafts })).titles({ ...paper, ...changes })).map(({ text }) => text);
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

  it("prefers a title with the author's keywords", async () => {
    const drafts = ['Salt marshes in Denmark', 'Sediment supply in Denmark'];
    expect(await titles(drafts)).toEqual(drafts);
    expect(await titles(drafts, { known: ['sediment supply'] })).toEqual(drafts.toReversed());
  });
});
