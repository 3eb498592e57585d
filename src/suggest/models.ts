import { lazy } from '../core/memo';
import type { ModelName } from '../core/suggestion';
import { Graphs } from '../runtime/graphs';
import { Lexicon } from '../runtime/lexicon';
import { ModelFolder } from '../runtime/model-folder';
import { embed } from '../runtime/networks';
import { TitleModel } from '../runtime/title-model';
import { finishTitles, searchTitles } from '../runtime/title-search';
import { lowerCaseWords } from '../runtime/tokens';
import { textRankSuggester, tfidfSuggester } from './baselines';
import { Corpus } from './memory/corpus';
import { Studies } from './networks/studies';
import { dkpcSuggester, sggSuggester } from './networks/suggesters';
import { bestSuggester } from './ranker/best';
import type { ModelOptions, Models, Suggester } from './suggester';

export function openModels(options: ModelOptions): Models {
  const folder = new ModelFolder(options.folder);
  const graphs = new Graphs(folder, options);
  const lexicon = lazy(() => new Lexicon(folder));
  const corpus = lazy(() => new Corpus(folder));
  const studies = lazy(() => new Studies(graphs, lexicon()));
  const titleModel = lazy(() => new TitleModel(graphs, folder));
  const suggesters: Record<ModelName, () => Suggester> = {
    best: lazy(() => bestSuggester(studies(), corpus(), graphs, folder)),
    dkpc: () => dkpcSuggester(studies(), corpus()),
    sgg: () => sggSuggester(studies(), corpus()),
    tfidf: () => tfidfSuggester((stem) => corpus().idf(stem)),
    textrank: textRankSuggester,
  };
  return {
    suggester: (name) => suggesters[name](),
    draftTitles: async (paper, signal) =>
      searchTitles(titleModel(), titleModel().source(paper.abstract, paper.known), signal),
    finishTitles: async (paper, openings, signal) =>
      finishTitles(titleModel(), titleModel().source(paper.abstract, paper.known), openings, signal),
    prefetch: async (papers) => studies().prefetch(papers),
    embed: async (phrases) => embed(graphs, lexicon(), phrases),
    bankPhrases: (prefix, limit) => corpus().beginningWith(prefix, limit),
    bankPhrase: (phrase) => corpus().entry(phrase),
    wordsRead(paper) {
      const { words, titleWords, unread } = lexicon().source(paper.title, paper.abstract);
      const read = words.length - titleWords;
      return { read, total: read + lowerCaseWords(unread).length };
    },
    deviceInUse: () => graphs.inUse,
    dispose: () => graphs.dispose(),
  };
}
