import { usualLongForm } from './lexicon';
import type { PaperText, TextWord } from './paper-text';
import { hasInnerCapital, isHyphen, isStopWord } from './words';

const LONGEST_ACRONYM = 12;

/** Two or more capitals in a short word: "AI", "GPUs", "IoT". */
export function isAcronym(word: string): boolean {
  return word.length <= LONGEST_ACRONYM && hasInnerCapital(word) && /\p{Lu}.*\p{Lu}/u.test(word);
}

function singularAcronym(word: string): string {
  return word.replace(/s$/, '');
}

function holdsInOrder(text: string, letters: string): boolean {
  let at = 0;
  return [...letters].every((letter) => (at = text.indexOf(letter, at) + 1) > 0);
}

/** The initials of the words, with and without those of the stop words. */
export function initialsOf(words: readonly string[]): string[] {
  const lower = words.map((word) => word.toLowerCase());
  return [lower, lower.filter((word) => !isStopWord(word))].map((kept) => kept.map((word) => word[0]).join(''));
}

/** The acronym's letters lie in the phrase in order, the first at its start. */
export function abbreviates(acronym: string, phrase: string): boolean {
  const letters = singularAcronym(acronym).toLowerCase().replace(/\P{L}/gu, '');
  const lower = phrase.toLowerCase();
  return (
    letters.length > 1 && lower.length > letters.length + 2 && lower[0] === letters[0] && holdsInOrder(lower, letters)
  );
}

/** Of the runs that could be the long form, the one whose initials spell the acronym, or else the first. */
function bestLongForm(acronym: string, runs: TextWord[][]): string[] | undefined {
  const forms = runs
    .filter((run) => !isStopWord(run[0].lower) || isHyphen(run[1]?.gap ?? ''))
    .filter((run) => run.slice(1).every((word) => !/[().;:\n]/.test(word.gap)))
    .map((run) => run.map((word) => word.text))
    .filter((words) => abbreviates(acronym, words.join(' ')));
  const letters = singularAcronym(acronym).toLowerCase();
  return forms.find((words) => initialsOf(words).includes(letters)) ?? forms[0];
}

/** The acronyms that a paper defines, as "long form (LF)" or "LF (long form)", and those that need no definition. */
export class Acronyms {
  private readonly defined = new Map<string, string[]>();

  constructor(text: PaperText) {
    const { words } = text;
    for (const word of words.filter(({ text }) => isAcronym(text))) {
      const acronym = singularAcronym(word.text);
      if (this.defined.has(acronym)) continue;
      const lengths = Array.from({ length: acronym.length + 4 }, (_, i) => i + 1);
      const after = text.gapAfter(word);
      let runs: TextWord[][] = [];
      if (word.gap.endsWith('(') && /^[),;]/.test(after)) {
        runs = lengths.filter((n) => n <= word.index).map((n) => words.slice(word.index - n, word.index));
      } else if (/^ ?\($|^: $/.test(after)) {
        runs = lengths
          .map((n) => words.slice(word.index + 1, word.index + 1 + n))
          .filter((run) => run.length > 0)
          .filter((run) =>
            after === ': '
              ? initialsOf(run.map(({ text }) => text)).includes(acronym.toLowerCase())
              : text.gapAfter(run[run.length - 1]).startsWith(')'),
          );
      }
      const longForm = bestLongForm(acronym, runs);
      if (longForm) this.defined.set(acronym, longForm);
    }
  }

  /** The paper's own definition wins over the corpus's. */
  longForm(word: string): string[] | undefined {
    if (!isAcronym(word)) return undefined;
    const acronym = singularAcronym(word);
    return this.defined.get(acronym) ?? usualLongForm(acronym)?.split(' ');
  }

  /** The paper defines an acronym by exactly these words. */
  isDefinition(words: readonly string[]): boolean {
    const wanted = words.join(' ').toLowerCase().replace(/s$/, '');
    return [...this.defined.values()].some((form) => form.join(' ').toLowerCase().replace(/s$/, '') === wanted);
  }

  defines(word: string): boolean {
    return this.defined.has(singularAcronym(word));
  }
}
