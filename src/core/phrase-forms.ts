import { abbreviates, type Acronyms, initialsOf, isAcronym } from './acronyms';
import { baseForm, neutralSpelling } from './word-forms';

/** "C++", "C#" and "C" are three words, and the "'s" of "Parkinson's" is none. */
function formWords(phrase: string): string[] {
  const plain = phrase.replace(/(?<=\p{L})['’]s\b/giu, '').replaceAll('&', ' and ');
  return plain.match(/[\p{L}\p{M}\p{N}]+[+#*]*/gu) ?? [];
}

/** Splits "long form (LF)" or "LF (long form)" into its two names. */
export function splitDefinition(phrase: string): { long: string; short: string } | undefined {
  const [, outside, inside] = /^([^()]+[^() ]) ?\(([^()]+)\)$/.exec(phrase) ?? [];
  if (outside === undefined) return undefined;
  const [short, long] = inside.length < outside.length ? [inside, outside] : [outside, inside];
  return !short.includes(' ') && isAcronym(short) && abbreviates(short, long) ? { long, short } : undefined;
}

function keysOfWords(words: readonly string[]): string[] {
  if (words.length === 0) return [];
  const bases = words.map(baseForm);
  // The second key lets "data set" meet "dataset", whose first part is never made singular.
  const keys = [bases.join(''), words.slice(0, -1).map(neutralSpelling).join('') + bases[bases.length - 1]];
  const of = bases.indexOf('of');
  if (of > 0) keys.push([...bases.slice(of + 1), ...bases.slice(0, of)].join(''));
  return keys;
}

/** Keys that two phrases share when they differ only in case, number, hyphens, accents or British spelling. */
export function spellingKeys(phrase: string): string[] {
  const definition = splitDefinition(phrase);
  const names = definition ? [definition.long, definition.short] : [phrase];
  return [...new Set(names.flatMap((name) => keysOfWords(formWords(name))))];
}

interface Forms {
  keys: string[];
  /** The letters of a phrase that is one acronym, of which the paper gives no long form. */
  unexplained: string[];
  initials: string[];
}

/** Two letters are the initials of too many unrelated phrases. */
const FEWEST_TELLING_INITIALS = 3;

/** A set of phrases in which each stands for all its forms, its acronym and its long form among them. */
export class PhraseSet<T> {
  private readonly byKey = new Map<string, T>();
  private readonly byUnexplained = new Map<string, T>();
  private readonly byInitials = new Map<string, T>();

  constructor(private readonly acronyms: Acronyms) {}

  private formsOf(phrase: string): Forms {
    const words = formWords(splitDefinition(phrase)?.long ?? phrase);
    const keys = spellingKeys(phrase);
    if (words.some(isAcronym)) keys.push(...keysOfWords(words.flatMap((word) => this.acronyms.longForm(word) ?? word)));
    const isUnexplained = words.length === 1 && isAcronym(words[0]) && !this.acronyms.defines(words[0]);
    return {
      keys,
      unexplained: isUnexplained ? [baseForm(words[0])] : [],
      initials: initialsOf(words).filter((letters) => letters.length >= FEWEST_TELLING_INITIALS),
    };
  }

  private match(forms: Forms): T | undefined {
    return [
      ...forms.keys.map((key) => this.byKey.get(key)),
      ...forms.unexplained.map((letters) => this.byInitials.get(letters)),
      ...forms.initials.map((letters) => this.byUnexplained.get(letters)),
    ].find((value) => value !== undefined);
  }

  /** The value of the member that the phrase is a form of. */
  find(phrase: string): T | undefined {
    return this.match(this.formsOf(phrase));
  }

  add(phrase: string, value: T): void {
    const forms = this.formsOf(phrase);
    const remember = (keys: string[], map: Map<string, T>): void => {
      for (const key of keys) if (!map.has(key)) map.set(key, value);
    };
    remember(forms.keys, this.byKey);
    remember(forms.unexplained, this.byUnexplained);
    remember(forms.initials, this.byInitials);
  }
}
