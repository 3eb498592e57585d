import { openEngine } from './engine';
import { openFile } from './manuscript-file';
import { paperOf, suggestionsFor } from './suggestions';
import type { Suggester, SuggesterOptions } from './types';

/** The models run on the calling thread, and load on first use. */
export function createSuggester(options: SuggesterOptions = {}): Suggester {
  const { engine, models } = openEngine(options);
  return {
    suggest: ({ title = '', abstract, keywords = [] }, request = {}) =>
      suggestionsFor(engine, { title, abstract, known: keywords }, request),
    suggestForFile: async (file, request = {}) =>
      suggestionsFor(engine, paperOf(openFile(file, request).manuscript), request),
    close: () => models.dispose(),
  };
}
