import { mean, most } from '../../core/arrays';
import type { PaperText } from '../../core/paper-text';
import { holdsKey, stemKey, stems } from '../../core/stem';
import type { Paper, Title } from '../../core/suggestion';
import { isStopWord, rootOf, wordsOf } from '../../core/words';

const KEYWORD_BONUS = 0.1;
/** The share of its merit that a title keeps for each word that it says twice. */
const KEPT_PER_REPEAT = 0.7;
/** The same for each word that the manuscript lacks: to be different, the search tries words that claim too much. */
const KEPT_PER_FOREIGN_WORD = 0.85;
/** The power of the model's own score. More would favour short titles. */
const MODEL_WEIGHT = 0.2;

export interface Draft {
  text: string;
  contentStems: string[];
  /** How many of those it says again. */
  repeats: number;
  merit: number;
}

/** The F1 of two bags of words. */
export function overlap(a: readonly string[], b: readonly string[]): number {
  const unmatched = [...b];
  for (const word of a) {
    const at = unmatched.indexOf(word);
    if (at >= 0) unmatched.splice(at, 1);
  }
  return (2 * (b.length - unmatched.length)) / Math.max(1, a.length + b.length);
}

export function contentStems(title: string): string[] {
  return stems(
    wordsOf(title)
      .map((word) => word.text.toLowerCase())
      .filter((word) => !isStopWord(word))
      .join(' '),
  );
}

function keywordShare(title: string, keywords: readonly string[]): number {
  const key = stemKey(title);
  return keywords.filter((keyword) => holdsKey(key, stemKey(keyword))).length / Math.max(1, keywords.length);
}

/** Weighs a title, mostly by how far it agrees with the model's drafts. `line` is the title before it was mended. */
export function judgeOf(
  drafts: readonly Title[],
  paper: Paper,
  manuscript: PaperText,
): (text: string, line: string) => Draft {
  const bags = drafts.map(({ text }) => stems(text));
  const bestScore = most(drafts, ({ score }) => score);
  const likelihoods = new Map(drafts.map(({ text, score }) => [text, score / bestScore]));
  const roots = new Set([...manuscript.words.map(({ stem }) => stem), ...stems(paper.known.join(' '))].map(rootOf));
  return (text, line) => {
    const [bag, content] = [stems(text), contentStems(text)];
    const agreement = mean(bags, (other) => overlap(bag, other));
    const repeats = content.length - new Set(content).size;
    const foreignWords = content.filter((stem) => !roots.has(rootOf(stem))).length;
    const merit =
      ((1 - KEYWORD_BONUS) * agreement + KEYWORD_BONUS * keywordShare(text, paper.known)) *
      (likelihoods.get(line) ?? 1) ** MODEL_WEIGHT *
      KEPT_PER_REPEAT ** repeats *
      KEPT_PER_FOREIGN_WORD ** foreignWords;
    return { text, contentStems: content, repeats, merit };
  };
}
