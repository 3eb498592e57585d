// How closely a title keeps to the manuscript's wording.
import type { PaperText } from '../../core/paper-text';
import { stem } from '../../core/stem';
import { isHyphen, isStopWord, wordsOf } from '../../core/words';

/** These make a modifier of any term. */
const SUFFIXES = new Set(['based', 'driven', 'aware'].map(stem));
/** In nats. */
const COSTS = { echo: 3, newCompound: 2.5 };

interface TitleWord {
  stem: string;
  isContent: boolean;
  followsHyphen: boolean;
}

function titleWords(title: string): TitleWord[] {
  const lower = title.toLowerCase();
  return wordsOf(lower).map(({ text, start }, i, words) => ({
    stem: stem(text),
    isContent: !isStopWord(text),
    followsHyphen: i > 0 && isHyphen(lower.slice(words[i - 1].end, start)),
  }));
}

export function contentStems(title: string): string[] {
  return titleWords(title).flatMap(({ stem, isContent }) => (isContent ? stem : []));
}

export class Grounding {
  /** For each stem of the manuscript, the stem after each of its uses. */
  private readonly followers = new Map<string, (string | undefined)[]>();

  constructor({ words }: PaperText) {
    for (const { stem, index } of words) {
      this.followers.set(stem, [...(this.followers.get(stem) ?? []), words.at(index + 1)?.stem]);
    }
  }

  private hasPair(first: TitleWord, second: TitleWord): boolean {
    return this.followers.get(first.stem)?.includes(second.stem) ?? false;
  }

  usesOf(wordStem: string): number {
    return this.followers.get(wordStem)?.length ?? 0;
  }

  /** Content words said again, unless in a further phrase of the manuscript, as in "soil carbon and soil water". */
  private echoes(words: readonly TitleWord[]): number {
    return words.filter((word, i) => {
      const earlier = words.slice(0, i).flatMap((other, at) => (other.stem === word.stem ? at : []));
      if (!word.isContent || !earlier.length) return false;
      return !this.hasPair(words[i - 1], word) || earlier.some((at) => words[at - 1]?.stem === words[i - 1].stem);
    }).length;
  }

  /** Hyphens between words that the manuscript never has side by side. */
  private newCompounds(words: readonly TitleWord[]): number {
    return words.filter(
      (word, i) => word.followsHyphen && !SUFFIXES.has(word.stem) && !this.hasPair(words[i - 1], word),
    ).length;
  }

  /** What a search pays for the start of a title. A compound counts once its last word is whole. */
  costOf(start: string): number {
    const words = titleWords(start);
    const whole = /[\p{L}\p{N}]$/u.test(start) ? words.slice(0, -1) : words;
    return COSTS.echo * this.echoes(words) + COSTS.newCompound * this.newCompounds(whole);
  }
}
