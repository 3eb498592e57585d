import { isCommonWord } from './lexicon';
import { hasInnerCapital, isCapitalised, JOINING_WORDS, wordsOf } from './words';

export type Case = 'lower' | 'sentence' | 'title';

/** In order of preference, where a list fits more than one. */
const CASES: readonly Case[] = ['lower', 'sentence', 'title'];
/** Short joining words, and the particles of names, which title case leaves alone. */
const SMALL_WORDS =
  /^(?:a|an|the|and|or|nor|but|as|at|by|for|from|in|into|of|on|onto|per|than|to|upon|versus|via|vs|with|de|der|den|du|la|van|von|et|al)$/;

/**
 * Raises the initials of a naturally cased phrase. Words such as "mRNA", "p53" and the "k" of "k-means"
 * stay as they are, and so does any word for which `isFixed` holds.
 */
export function inCase(phrase: string, style: Case, isFixed: (word: string) => boolean = () => false): string {
  if (style === 'lower') return phrase;
  return phrase.replace(/[\p{L}\p{M}\p{N}]+(?:(?:['’.])[\p{L}\p{N}]+)*/gu, (word, at: number) => {
    const before = phrase.slice(0, at);
    const startsPart = !/[\p{L}\p{N}]/u.test(before) || (style === 'title' ? /[:?!.] $/ : /[?!] $/).test(before);
    const opensCompound = before.endsWith(' ') && phrase[at + word.length] === '-';
    if (!startsPart && (style === 'sentence' || (SMALL_WORDS.test(word) && !opensCompound))) return word;
    const isArticle = word === 'a' && phrase[at + 1] === ' ';
    const isPlain = /^(?=\p{Script=Latin})\p{Ll}[\p{Ll}\p{M}'’]+$/u.test(word);
    return (isPlain || isArticle) && !isFixed(word) ? word[0].toUpperCase() + word.slice(1) : word;
  });
}

/**
 * The cases that a keyword could be written in. Names and acronyms fit any, so only ordinary words count;
 * `natural` is the keyword in its natural case, which tells them apart.
 */
export function casesOf(keyword: string, natural: string): Case[] {
  const naturalWords = wordsOf(natural);
  const telling = wordsOf(keyword)
    .map((word, i) => ({ ...word, isFirst: i === 0, natural: naturalWords[i]?.text ?? '' }))
    .filter(({ text, natural, start, isFirst }) => {
      const isOrdinary = natural === natural.toLowerCase() && isCommonWord(natural) && !hasInnerCapital(text);
      return isOrdinary && (isFirst || (keyword[start - 1] === ' ' && !JOINING_WORDS.has(natural)));
    });
  const fits: Record<Case, (word: (typeof telling)[number]) => boolean> = {
    lower: (word) => !isCapitalised(word.text),
    sentence: (word) => isCapitalised(word.text) === word.isFirst,
    title: (word) => isCapitalised(word.text),
  };
  return CASES.filter((style) => telling.every(fits[style]));
}

/** The case that most of a list is in, given the cases that each of its keywords fits. */
export function listCase(casesOfKeywords: readonly (readonly Case[])[]): Case {
  const votes = CASES.map((style) =>
    casesOfKeywords.reduce((total, cases, i) => {
      if (cases.includes(style)) return total + 1;
      // A lower-case list often opens with a capital, as a sentence does.
      return total + (i === 0 && style === 'lower' && cases.includes('sentence') ? 0.5 : 0);
    }, 0),
  );
  return CASES[votes.indexOf(Math.max(...votes))];
}
