import type { AuthorStyle } from '../../core/author-style';
import { PhraseSet } from '../../core/phrase-forms';
import { presenceTest, stemKey } from '../../core/stem';
import type { Keyphrase, Paper } from '../../core/suggestion';
import { isFaulty, read } from './faults';
import { wordLikeAuthor } from './wording';

/** How many of the corpus's papers must list a phrase for it to count as a term. */
const PAPERS_OF_A_TERM = 3;
/** Up to here the order is the ranking's own. */
const HEAD = 30;
/** Past the head, phrases of the text give way to new ones once there are this many of them. */
const MOST_PRESENT = 60;

/** Turns candidates into what an author is shown, one at a time, and admits no two forms of one phrase. */
export class Selection {
  private readonly keys = new Set<string>();
  private readonly forms: PhraseSet<true>;
  private readonly isPresent: (key: string) => boolean;

  constructor(
    paper: Paper,
    private readonly style: AuthorStyle,
  ) {
    this.forms = new PhraseSet(style.acronyms);
    this.isPresent = presenceTest(paper);
    for (const keyword of paper.known) this.remember(style.natural(keyword));
  }

  private remember(phrase: string): void {
    this.keys.add(stemKey(phrase));
    this.forms.add(phrase, true);
  }

  /** Undefined for a fragment, and for a form of a listed or admitted phrase. */
  admit(candidate: Keyphrase): Keyphrase | undefined {
    const isVenueTerm = candidate.evidence?.inVocabulary === true;
    const isEstablished = (candidate.evidence?.corpusPapers ?? 0) >= PAPERS_OF_A_TERM;
    const phrase = isVenueTerm
      ? this.style.natural(candidate.text)
      : wordLikeAuthor(candidate.text, this.style, isEstablished);
    const key = stemKey(phrase);
    if (key === '' || this.keys.has(key) || this.forms.find(phrase)) return undefined;
    if (!isVenueTerm && isFaulty(read(phrase, this.style, isEstablished))) return undefined;
    this.remember(phrase);
    return {
      ...candidate,
      text: isVenueTerm ? candidate.text : this.style.inCase(phrase),
      present: this.isPresent(key),
    };
  }

  /** The best `limit` phrases. It reads no further down the ranking than it must. */
  take(ranking: readonly Keyphrase[], limit: number): Keyphrase[] {
    const shown: Keyphrase[] = [];
    let present = 0;
    for (const candidate of ranking) {
      if (shown.length >= limit) break;
      if (candidate.present && shown.length >= HEAD && present >= MOST_PRESENT) continue;
      const phrase = this.admit(candidate);
      if (phrase) shown.push(phrase);
      if (phrase?.present) present++;
    }
    return shown;
  }
}
