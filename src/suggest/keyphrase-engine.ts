import { AuthorStyle } from '../core/author-style';
import type { Keyphrase, Paper } from '../core/suggestion';
import { withCommas } from '../core/with-commas';
import type { Matchers } from '../subjects/matcher/matchers';
import { abstractProblem } from './abstract-problem';
import type { KeyphraseEngine, KeyphraseOptions } from './engine-types';
import type { Models } from './model-types';
import { bankCompletions, matching } from './present/completions';
import { finish } from './present/finish';
import { keywordNotes } from './present/keyword-notes';
import { Selection } from './present/select';
import { UseCounter } from './present/uses';
import { vocabularyLoader } from './vocabulary/load';
import { nearestTerms, rankWithVocabulary, termCompletions } from './vocabulary/match';

const DEFAULT_LIMIT = 15;

export function createKeyphraseEngine(
  models: Pick<Models, 'keyphrases' | 'phrases'>,
  matchers: Matchers,
): KeyphraseEngine {
  const loadVocabulary = vocabularyLoader(matchers);

  async function rank(
    paper: Paper,
    style: AuthorStyle,
    options: KeyphraseOptions,
    wanted?: number,
  ): Promise<Keyphrase[]> {
    const { model = 'best', signal } = options;
    // A bad vocabulary is reported before any model loads.
    const venue = options.vocabulary && { ...options.vocabulary, vocabulary: loadVocabulary(options.vocabulary.file) };
    // A vocabulary may lift any candidate.
    const ranking = await models.keyphrases.method(model).rank(paper, signal, venue ? undefined : wanted);
    return venue ? rankWithVocabulary(ranking, { ...venue, paper, style }) : ranking;
  }

  return {
    notices(paper) {
      const { read, total } = models.keyphrases.wordsRead(paper);
      if (read >= total) return [];
      return [`The abstract has ${withCommas(total)} words. The models read the first ${withCommas(read)}.`];
    },

    async keyphrases(paper, options = {}) {
      const style = new AuthorStyle(paper);
      const { limit = DEFAULT_LIMIT } = options;
      const ranking = await rank(paper, style, options, limit);
      const phrases = new Selection(paper, style).take(ranking, limit, { guesses: false });
      const counter = new UseCounter(paper, style);
      const counted = phrases.map((one) => ({ ...one, evidence: { ...one.evidence, uses: counter.of(one.text) } }));
      return finish(counted, paper.known, style, models.phrases);
    },

    keywordNotes: async (paper) => keywordNotes(paper, new AuthorStyle(paper), models.phrases),

    async prefetch(papers, model = 'best') {
      if (papers.length > 1 && model !== 'tfidf' && model !== 'textrank') await models.keyphrases.prefetch(papers);
    },

    async completions(paper, typed, options = {}) {
      const style = new AuthorStyle(paper);
      // Without a usable abstract the ranking is noise, but the bank and the vocabulary still help.
      const ranking = abstractProblem(paper.abstract) ? [] : await rank(paper, style, options);
      const candidates = [
        ...matching(ranking, typed),
        ...(options.vocabulary ? termCompletions(loadVocabulary(options.vocabulary.file), typed) : []),
        ...(options.vocabulary?.only ? [] : bankCompletions(models.phrases, typed)),
      ];
      return new Selection(paper, style).take(candidates, options.limit ?? DEFAULT_LIMIT);
    },

    async outsideVocabulary(keywords, file) {
      const vocabulary = loadVocabulary(file);
      const outside = keywords.filter((keyword) => !vocabulary.accepts(keyword));
      return outside.map((keyword) => ({ keyword, nearest: nearestTerms(keyword, vocabulary) }));
    },

    async describeVocabulary(file) {
      const { terms, notices } = loadVocabulary(file);
      return { terms: terms.length, notices };
    },
  };
}
