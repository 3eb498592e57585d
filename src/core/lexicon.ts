// What the corpus says of English words. training/lexicon.py writes the lists.
import lists from './lexicon.json';
import { lazy } from './memo';

const commonWords = lazy(() => new Set(lists.common.split(' ')));
const modifiers = lazy(() => new Set(lists.modifiers.split(' ')));
const names = lazy(() => new Map(lists.names.split(' ').map((name) => [name.toLowerCase(), name])));
const longForms = lazy(() => new Map<string, string>(Object.entries(lists.acronyms)));
const namePhrases = lazy(() => {
  const byFirstWord = new Map<string, string[][]>();
  for (const words of lists.namePhrases.map((phrase) => phrase.split(/[ -]/))) {
    const first = words[0].toLowerCase();
    byFirstWord.set(first, [...(byFirstWord.get(first) ?? []), words]);
  }
  return byFirstWord;
});

/** The spelling of a word that authors write with capitals, such as "Markov" or "fMRI". */
export function nameSpelling(lowerCaseWord: string): string | undefined {
  return names().get(lowerCaseWord);
}

/** Authors write it in lower case within a sentence. */
export function isCommonWord(lowerCaseWord: string): boolean {
  const words = commonWords();
  if (words.has(lowerCaseWord)) return true;
  return lowerCaseWord.endsWith('s') && words.has(lowerCaseWord.slice(0, -1)) && !names().has(lowerCaseWord);
}

/** Keywords hold it but hardly ever end in it, such as "neural" or "based". */
export function isModifier(lowerCaseWord: string): boolean {
  return modifiers().has(lowerCaseWord);
}

/** The words of a name such as "United States", if the given words begin with one. */
export function leadingName(lowerCaseWords: readonly string[]): string[] | undefined {
  return namePhrases()
    .get(lowerCaseWords[0])
    ?.findLast((name) => name.every((word, i) => word.toLowerCase() === lowerCaseWords[i]));
}

/** What most authors mean by an acronym. */
export function usualLongForm(acronym: string): string | undefined {
  return longForms().get(acronym);
}
