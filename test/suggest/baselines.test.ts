import { describe, expect, it } from 'vitest';
import { textRankSuggester, tfidfSuggester } from '../../src/suggest/baselines';

const paper = {
  title: 'Salt marshes',
  abstract: 'A salt marsh is a model of growth. The model, and its data, show salt crystals and salt flats.',
  known: [],
};

describe('TF-IDF', () => {
  it('ranks by count times rarity', async () => {
    const ranked = await tfidfSuggester((stem) => (stem === 'growth' ? 9 : 1)).rank(paper);
    expect(ranked.slice(0, 3)).toEqual([
      { text: 'growth', score: 1, present: true },
      { text: 'Salt', score: 4 / 9, present: true },
      { text: 'Salt marshes', score: 4 / 9, present: true },
    ]);
  });
});

describe('TextRank', () => {
  it('ranks the best linked word above the others', async () => {
    const words = (await textRankSuggester().rank(paper)).filter(({ text }) => !text.includes(' '));
    expect(words[0].text).toBe('Salt');
  });

  it('cuts no phrase across punctuation or a stop word, and gives each stemmed form once', async () => {
    const phrases = (await textRankSuggester().rank(paper))
      .map(({ text }) => text)
      .filter((text) => text.includes(' '));
    expect(phrases.sort()).toEqual(['Salt marshes', 'salt crystals', 'salt flats', 'show salt', 'show salt crystals']);
  });

  it('gives nothing for no words', async () => {
    expect(await textRankSuggester().rank({ title: '', abstract: 'of the 42', known: [] })).toEqual([]);
  });
});
