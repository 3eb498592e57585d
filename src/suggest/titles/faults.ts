import { isCommonWord, isModifier } from '../../core/lexicon';
import type { PaperText, TextWord } from '../../core/paper-text';
import { stem, stems } from '../../core/stem';
import {
  hasBalancedBrackets,
  hasInnerCapital,
  isCapitalised,
  isParticiple,
  isStopWord,
  JOINING_WORDS,
  wordSet,
  wordsOf,
} from '../../core/words';

const FEWEST_WORDS = 3;
const MOST_WORDS = 25;
const MARKUP = /[\\{}$<>^_|~`\uFFFD⁇]|\*\*|:\/\/|\bunk\b|\p{L}"\p{L}/u;
const NUMBER_WORDS = wordSet(
  'two three four five six seven eight nine ten eleven twelve twenty fifty hundred thousand million billion',
);
/** Stop words that may end a title: "Attention is all you need, and more", "Who we are". */
const MAY_END = wordSet('it them you us not too so do does are is be other');

/** The manuscript, as far as a title must be true to it. */
export interface Source {
  text: PaperText;
  /** The author's keywords, which count as part of the manuscript. */
  keywords: PaperText;
}

function has({ text, keywords }: Source, word: string): boolean {
  const forms = [word, word.replace(/s$/, ''), `${word}s`];
  return forms.some((form) => text.uses(form).length > 0 || keywords.uses(form).length > 0);
}

/** A number, name, acronym or unheard-of word that the manuscript lacks. The draft is in its natural case. */
export function invents(draft: string, source: Source): boolean {
  const hasInventedWord = wordsOf(draft).some(({ text: word }) => {
    const lower = word.toLowerCase();
    if (lower === 'a' || lower === 's') return false;
    if (hasInnerCapital(word)) return ![source.text, source.keywords].some((text) => hasAcronym(text, word));
    const isOrdinary = isCommonWord(lower) && !isCapitalised(word) && !NUMBER_WORDS.has(lower) && !/\d/.test(word);
    return !isOrdinary && !has(source, word);
  });
  // Each part of "GPT-3" or "2.5" may occur in the text without the whole.
  const compounds = draft.match(/[\p{L}\d]*[\p{Lu}\d][\p{L}\d]*(?:[-.,]\d[\p{L}\d]*)+/gu) ?? [];
  return (
    hasInventedWord ||
    compounds.some((compound) => {
      const words = wordsOf(compound).map((word) => word.text);
      return source.text.occurrences(words).length + source.keywords.occurrences(words).length === 0;
    })
  );
}

/** "SEED" is not in a text that speaks only of a seed. */
function hasAcronym(text: PaperText, acronym: string): boolean {
  const singular = acronym.replace(/s$/, '');
  return [singular, `${singular}s`].some((form) =>
    text.uses(form).some((use) => use.text !== use.lower || !isCommonWord(use.lower)),
  );
}

function stutters(draft: string, { text }: Source): boolean {
  const words = wordsOf(draft).map((word) => word.text.toLowerCase());
  const content = words.filter((word) => !isStopWord(word));
  const seen = new Map<string, number>();
  const repeatsPair = content.some((word, i) => {
    const pair = `${stem(content[i - 1] ?? '')} ${stem(word)}`;
    return seen.size === seen.set(pair, i).size;
  });
  const repeatsWord = words.some((word, i) =>
    [1, 2].some(
      (back) =>
        i >= back &&
        stem(words[i - back]) === stem(word) &&
        (back === 1 || !isStopWord(word)) &&
        text.occurrences(words.slice(i - back, i + 1)).length === 0,
    ),
  );
  const keys = content.map(stem);
  return repeatsPair || repeatsWord || keys.some((key) => keys.filter((other) => other === key).length > 2);
}

function isCutOff(draft: string, { text }: Source): boolean {
  if (/[-–—,:;(/&]$/.test(draft)) return true;
  const last = draft.slice(draft.lastIndexOf(' ') + 1);
  if (isStopWord(last)) return !MAY_END.has(last);
  const word = wordsOf(last).at(-1)?.text ?? '';
  const uses = text.uses(word);
  if (draft.endsWith('?')) return false;
  // "The representations built" lacks the "by" or "from" that the text goes on with.
  const leadsOn = (use: TextWord): boolean =>
    text.gapAfter(use) === ' ' && JOINING_WORDS.has(text.words[use.index + 1].lower);
  const sameForm = uses.filter((use) => use.lower === word);
  if (isParticiple(word) && sameForm.length > 0 && sameForm.every(leadsOn)) return true;
  return isModifier(word) && uses.every((use) => text.continuation(use) !== undefined);
}

export function isFaultyTitle(draft: string, source: Source): boolean {
  const length = stems(draft).length;
  return (
    length < FEWEST_WORDS ||
    length > MOST_WORDS ||
    MARKUP.test(draft) ||
    draft.split(': ').length > 2 ||
    !hasBalancedBrackets(draft) ||
    isCutOff(draft, source) ||
    stutters(draft, source) ||
    invents(draft, source)
  );
}
