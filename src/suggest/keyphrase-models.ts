import { lazy } from '../core/memo';
import type { ModelName } from '../core/suggestion';
import type { Graphs } from '../runtime/graphs';
import type { Lexicon } from '../runtime/lexicon';
import type { ModelFolder } from '../runtime/model-folder';
import { lowerCaseWords } from '../runtime/tokens';
import { textRankSuggester, tfidfSuggester } from './baselines';
import type { Corpus } from './memory/corpus';
import type { KeyphraseModels, RankingMethod } from './model-types';
import { PaperEncoder } from './networks/paper-encoder';
import { dkpcSuggester, sggSuggester } from './networks/suggesters';
import { bestSuggester } from './ranker/best';

const READING = ['encoder', 'read', 'word-vectors'];
const [DKPC, SGG] = ['dkpc', 'sgg'].map((network) => [`${network}-start`, `${network}-step`]);
/** In the order of their first use. */
const GRAPHS: Partial<Record<ModelName, string[]>> = {
  best: [...READING, ...SGG, 'bank', ...DKPC, 'phrase-vectors', 'ranker'],
  dkpc: [...READING, ...DKPC],
  sgg: [...READING, ...SGG],
};

export function openKeyphraseModels(
  graphs: Graphs,
  folder: ModelFolder,
  lexicon: () => Lexicon,
  corpus: () => Corpus,
): KeyphraseModels {
  const encoder = lazy(() => new PaperEncoder(graphs, lexicon()));
  const methods: Record<ModelName, () => RankingMethod> = {
    best: lazy(() => bestSuggester(encoder(), corpus(), graphs, folder)),
    dkpc: () => dkpcSuggester(encoder(), corpus()),
    sgg: () => sggSuggester(encoder(), corpus()),
    tfidf: () => tfidfSuggester((stem) => corpus().idf(stem)),
    textrank: textRankSuggester,
  };
  return {
    method: (name) => ({
      async rank(...request) {
        await graphs.loadAhead(GRAPHS[name] ?? []);
        return methods[name]().rank(...request);
      },
    }),
    prefetch: async (papers) => encoder().prefetch(papers),
    wordsRead(paper) {
      const { words, titleWords, unread } = lexicon().source(paper.title, paper.abstract);
      const read = words.length - titleWords;
      return { read, total: read + lowerCaseWords(unread).length };
    },
  };
}
