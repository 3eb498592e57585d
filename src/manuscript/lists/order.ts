type SortKey = (phrase: string) => string;

/** Fewer items than this may be in order by chance. */
const SORTED_FROM = 4;

const wordByWord: SortKey = (phrase) =>
  phrase
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}/gu, '')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
const letterByLetter: SortKey = (phrase) => wordByWord(phrase).replaceAll(' ', '');
const byCharacter: SortKey = (phrase) => phrase.toLowerCase();

/** The kind of alphabetical order that the author keeps, if any. */
export function sortKeyOf(keywords: readonly string[]): SortKey | undefined {
  if (keywords.length < SORTED_FROM) return undefined;
  return [wordByWord, letterByLetter, byCharacter].find((key) =>
    keywords.every((keyword, index) => index === 0 || key(keywords[index - 1]) <= key(keyword)),
  );
}

export function placeInOrder(keywords: readonly string[], phrase: string, key: SortKey | undefined): number {
  const index = key ? keywords.findIndex((keyword) => key(keyword) > key(phrase)) : -1;
  return index < 0 ? keywords.length : index;
}

/** The indices of the keywords, in alphabetical order. */
export function alphabeticalOrder(keywords: readonly string[]): number[] {
  const keys = keywords.map(wordByWord);
  return [...keys.keys()].sort((a, b) => Number(keys[a] > keys[b]) - Number(keys[a] < keys[b]));
}
