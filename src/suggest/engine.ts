import { presenceTest, stemKey } from '../core/stem';
import type { Engine } from './engine-types';
import type { Models } from './suggester';

export function createEngine(models: Models): Engine {
  const engine: Engine = {
    abstractProblem: (abstract) => (abstract.trim() ? undefined : 'The abstract is empty. Write it, then try again.'),
    notices: () => [],
    async keyphrases(paper, { model = 'best', limit = 15, signal } = {}) {
      const known = new Set(paper.known.map(stemKey));
      const isPresent = presenceTest(paper);
      const ranked = await models.suggester(model).rank(paper, signal);
      return ranked
        .filter((phrase) => !known.has(stemKey(phrase.text)))
        .slice(0, limit)
        .map((phrase) => ({ ...phrase, present: isPresent(stemKey(phrase.text)) }));
    },
    titles: async (paper, signal) => (await models.draftTitles(paper, signal)).slice(0, 5),
    completions: async (paper, typed, options) =>
      (await engine.keyphrases(paper, options)).filter(({ text }) =>
        text.toLowerCase().startsWith(typed.toLowerCase()),
      ),
    outsideVocabulary: () => Promise.resolve([]),
  };
  return engine;
}
