import type { Finding, ManuscriptDocument } from '../core/manuscript';

export interface AdviceOptions {
  /** The names of the rules that are turned off. */
  disabled?: readonly string[];
  /** Given where the venue has a vocabulary: the keywords that it lacks, each with its nearest terms. */
  outsideVocabulary?: (keywords: readonly string[]) => Promise<{ keyword: string; nearest: string[] }[]>;
  /** Suggested keywords, best first. Asked only for a list that is too short, to give that finding a fix. */
  suggestions?: () => Promise<string[]>;
}

export function findings(_document: ManuscriptDocument, _options: AdviceOptions = {}): Promise<Finding[]> {
  return Promise.resolve([]);
}
