import { sum } from '../../core/arrays';
import type { RankingMethod } from '../model-types';
import { contentRuns, rankPhrases, type RunWord } from './runs';

const DAMPING = 0.85;
const ITERATIONS = 30;

/** Weighs a phrase by its count in the paper times the rarity of its words in the corpus. */
export function tfidfSuggester(idf: (stem: string) => number): RankingMethod {
  return {
    rank: (paper) =>
      Promise.resolve(rankPhrases(paper, contentRuns(paper), ({ stems, count }) => count * sum(stems.map(idf)))),
  };
}

/** PageRank over the graph that links neighbouring words. */
function wordRanks(runs: RunWord[][]): Map<string, number> {
  const neighbours = new Map<string, string[]>(runs.flat().map((word) => [word.stem, []]));
  for (const run of runs) {
    for (let i = 1; i < run.length; i++) {
      neighbours.get(run[i].stem)?.push(run[i - 1].stem);
      neighbours.get(run[i - 1].stem)?.push(run[i].stem);
    }
  }
  let ranks = new Map(Array.from(neighbours.keys(), (word) => [word, 1]));
  const share = (word: string): number => (ranks.get(word) ?? 0) / (neighbours.get(word)?.length ?? 1);
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    ranks = new Map(Array.from(neighbours, ([word, linked]) => [word, 1 - DAMPING + DAMPING * sum(linked.map(share))]));
  }
  return ranks;
}

/** Weighs a phrase by the summed TextRank of its words. It needs no corpus. */
export function textRankSuggester(): RankingMethod {
  return {
    rank(paper) {
      const runs = contentRuns(paper);
      const ranks = wordRanks(runs);
      return Promise.resolve(rankPhrases(paper, runs, ({ stems }) => sum(stems.map((word) => ranks.get(word) ?? 0))));
    },
  };
}
