// The sentences by which the panel and the command line explain a phrase.
import type { Evidence, KeywordNote, Uses } from '../../core/suggestion';
import { withCommas } from '../../core/with-commas';

const counted = (count: number, thing: string): string => `${withCommas(count)} ${thing}${count === 1 ? '' : 's'}`;
const listedBy = (count: number, kind: string): string =>
  `${counted(count, `${kind} paper`)} list${count === 1 ? 's' : ''} it.`;
const sentences = (...parts: unknown[]): string[] =>
  parts.filter((part) => typeof part === 'string' && part !== '') as string[];

/** Such as "32 uses in your paper, none in the abstract." */
export function usesInWords({ abstract, body }: Uses): string | undefined {
  if (body) return `${counted(abstract + body, 'use')} in your paper, ${abstract || 'none'} in the abstract.`;
  return abstract ? `${counted(abstract, 'use')} in the abstract.` : undefined;
}

/** The weightiest first. */
export function reasonsOf(evidence: Evidence = {}): string[] {
  const { uses, networks = [], corpusPapers, similarPapers, goesWith, inVocabulary } = evidence;
  return sentences(
    inVocabulary && "It is a term of the venue's vocabulary.",
    uses && usesInWords(uses),
    uses?.inTitle && 'The title already has it.',
    corpusPapers && listedBy(corpusPapers, 'published'),
    similarPapers && listedBy(similarPapers, 'similar'),
    goesWith && `Authors list it together with “${goesWith}”.`,
    networks.length > 1 && 'Both models propose it for this abstract.',
    networks.length === 1 && 'One of the two models proposes it for this abstract.',
  );
}

export function noteInWords({ uses, isUnused, corpusPapers, commoner }: KeywordNote): string[] {
  return sentences(
    isUnused ? 'Your paper never uses it.' : usesInWords(uses),
    uses.inTitle && 'The title already has it.',
    corpusPapers && listedBy(corpusPapers, 'published'),
    commoner && `“${commoner.text}” is commoner: ${listedBy(commoner.papers, 'published')}`,
  );
}
