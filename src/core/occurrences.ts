import { stem, stems } from './stem';
import { wordsOf } from './words';

/** Where any inflection of a phrase occurs in a text, whatever markup or line breaks lie between its words. */
export function occurrences(text: string, phrase: string): { start: number; end: number }[] {
  const wanted = stems(phrase);
  if (wanted.length === 0) return [];
  const words = wordsOf(text);
  const found = words.map((word) => stem(word.text.toLowerCase()));
  return words.flatMap(({ start }, index) =>
    wanted.every((key, offset) => found[index + offset] === key)
      ? [{ start, end: words[index + wanted.length - 1].end }]
      : [],
  );
}
