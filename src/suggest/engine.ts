import { AuthorStyle } from '../core/author-style';
import type { Keyphrase, Paper } from '../core/suggestion';
import { abstractProblem } from './abstract-problem';
import type { Engine, KeyphraseOptions } from './engine-types';
import { bankCompletions, matching } from './present/completions';
import { Selection } from './present/select';
import type { Models } from './suggester';
import { chooseTitles } from './titles/choose';
import { vocabularyLoader } from './vocabulary/load';
import { nearestTerms, rankWithVocabulary, termCompletions } from './vocabulary/match';

const DEFAULT_LIMIT = 15;
const TOPICS_FOR_TITLES = 15;
const KEYWORDS_IN_TITLES = 3;

export function createEngine(models: Models): Engine {
  const loadVocabulary = vocabularyLoader();

  async function rank(paper: Paper, style: AuthorStyle, options: KeyphraseOptions): Promise<Keyphrase[]> {
    const { model = 'best', signal } = options;
    // A bad vocabulary is reported before any model loads.
    const venue = options.vocabulary && { ...options.vocabulary, vocabulary: loadVocabulary(options.vocabulary.file) };
    const ranking = await models.suggester(model).rank(paper, signal);
    return venue ? rankWithVocabulary(ranking, models, { ...venue, known: paper.known, style, signal }) : ranking;
  }

  return {
    abstractProblem,

    notices(paper) {
      const { read, total } = models.wordsRead(paper);
      if (read >= total) return [];
      return [
        `The abstract has ${total.toLocaleString('en')} words. The models read the first ${read.toLocaleString('en')}.`,
      ];
    },

    async keyphrases(paper, options = {}) {
      const style = new AuthorStyle(paper);
      const ranking = await rank(paper, style, options);
      return new Selection(paper, style).take(ranking, options.limit ?? DEFAULT_LIMIT, { guesses: false });
    },

    async titles(paper, signal) {
      const style = new AuthorStyle(paper);
      return chooseTitles(await models.draftTitles(paper, signal), paper, style, {
        async topics() {
          const inText = (await rank(paper, style, { signal })).filter((phrase) => phrase.present);
          const best = new Selection(paper, style).take(inText, TOPICS_FOR_TITLES);
          return [...paper.known.slice(0, KEYWORDS_IN_TITLES), ...best.map(({ text }) => text)];
        },
        finish: (openings) => models.finishTitles(paper, openings, signal),
      });
    },

    async completions(paper, typed, options = {}) {
      const style = new AuthorStyle(paper);
      // Without a usable abstract the ranking is noise, but the bank and the vocabulary still help.
      const ranking = abstractProblem(paper.abstract) ? [] : await rank(paper, style, options);
      const candidates = [
        ...matching(ranking, typed),
        ...(options.vocabulary ? termCompletions(loadVocabulary(options.vocabulary.file), typed) : []),
        ...(options.vocabulary?.only ? [] : bankCompletions(models, typed)),
      ];
      return new Selection(paper, style).take(candidates, options.limit ?? DEFAULT_LIMIT);
    },

    async outsideVocabulary(keywords, file) {
      const vocabulary = loadVocabulary(file);
      const outside = [];
      for (const keyword of keywords.filter((keyword) => !vocabulary.accepts(keyword))) {
        outside.push({ keyword, nearest: await nearestTerms(keyword, vocabulary, models) });
      }
      return outside;
    },
  };
}
