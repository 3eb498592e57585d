import { mean, most } from '../../core/arrays';
import type { AuthorStyle } from '../../core/author-style';
import { overlap } from '../../core/overlap';
import { isTitleCased } from '../../core/paper-text';
import type { Title } from '../../core/suggestion';
import { contentStems } from './grounding';
import type { Verdict } from './judge';

const TITLES = 5;
/** One doubtful title serves an author better than none, and worse than a list that stops before it. */
const LEAST_SOUNDNESS = { first: 0.6, further: 0.8 };
/** A title that overlaps a better one by more is a variant of it, and is not worth showing. */
const VARIANT = 0.7;
const SAME_TITLE = 0.9;
/** What a title's score loses for being wholly like those already chosen. */
const LIKENESS_COST = 2.5;

export interface JudgedTitle extends Verdict {
  /** In its natural case. */
  text: string;
  /** It opens with the name of the paper's contribution. */
  isNamed: boolean;
}

/** The present title counts with and without the name that opens it. */
function repeatsPresent(title: string, present: string): boolean {
  const forms = [present, present.replace(/^\S+: /, '')];
  return forms.some((form) => overlap(contentStems(title), contentStems(form)) > SAME_TITLE);
}

/** Title case, unless the present title shows sentence case, in which a subtitle may start in lower case too. */
function caseLike(present: string, title: string, style: AuthorStyle): string {
  if (isTitleCased(present)) return style.inCase(title, 'title');
  const parts = /: \p{Ll}+(?: |$)/u.test(present) ? [title] : title.split(/(?<=[:.] )/);
  return parts.map((part) => style.inCase(part, 'sentence')).join('');
}

/** Up to five titles that differ, chosen as a set. The sound ones come first, best first. */
export function chooseTitles(judged: readonly JudgedTitle[], present: string, style: AuthorStyle): Title[] {
  let open = judged
    .filter(({ text }) => !repeatsPresent(text, present))
    .map((title) => ({ ...title, words: contentStems(title.text), score: title.soundness * title.expectedOverlap }));
  type Candidate = (typeof open)[number];
  const chosen: (Candidate & { sound: boolean })[] = [];
  const likeness = ({ words }: Candidate): number => most(chosen, (other) => overlap(words, other.words));
  const isSound = (title: Candidate): boolean =>
    title.soundness >= LEAST_SOUNDNESS[chosen.length ? 'further' : 'first'] && likeness(title) <= VARIANT;
  const gain = (title: Candidate): number =>
    title.score - LIKENESS_COST * mean(chosen, (other) => overlap(title.words, other.words));

  while (chosen.length < TITLES && open.length) {
    const lacksName = chosen.length === TITLES - 1 && !chosen.some(({ isNamed }) => isNamed);
    const preferred = [open.filter(({ isNamed }) => lacksName && isNamed), open.filter(isSound), open];
    const [best] = (preferred.find((group) => group.length) ?? open).toSorted((a, b) => gain(b) - gain(a));
    chosen.push({ ...best, sound: isSound(best) });
    open = open.filter(({ text }) => text.toLowerCase() !== best.text.toLowerCase());
  }
  // The order of choice is the order of trust, so no title scores above an earlier one.
  let ceiling = 1;
  return chosen
    .sort((a, b) => Number(b.sound) - Number(a.sound))
    .map(({ text, score, sound, isNamed }) => ({
      text: caseLike(present, text, style).replace(/^[^:]*/, (cased) => (isNamed ? text.split(':')[0] : cased)),
      score: (ceiling = Math.min(ceiling, score)),
      sound,
    }));
}
