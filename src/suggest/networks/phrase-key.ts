import { stem } from '../../core/stem';
import type { Phrases } from '../../runtime/phrase-search';
import { lowerCaseWords } from '../../runtime/tokens';

/** What a network gives to all inflections of a phrase. */
export interface Proposal {
  chance: number;
  /** From 0. */
  rank: number;
  /** The likeliest inflection, as lower-case words. */
  form: string;
  formChance: number;
}

/** By stemmed key, best first. */
export type Proposals = Map<string, Proposal>;

/** What all inflections and hyphenations of a phrase share, as the corpus memory has it. */
export function keyOf(phrase: string): string {
  return lowerCaseWords(phrase).map(stem).join(' ');
}

export function byKey(...sources: Phrases[]): Proposals {
  const merged: Proposals = new Map();
  for (const source of sources) {
    for (const [form, chance] of source) {
      const key = form.split(' ').map(stem).join(' ');
      const proposal = merged.get(key) ?? { chance: 0, rank: 0, form, formChance: 0 };
      proposal.chance += chance;
      if (chance > proposal.formChance) [proposal.form, proposal.formChance] = [form, chance];
      merged.set(key, proposal);
    }
  }
  const ranked = [...merged].sort((a, b) => b[1].chance - a[1].chance);
  ranked.forEach(([, proposal], rank) => (proposal.rank = rank));
  return new Map(ranked);
}
