import { isCommonWord } from './lexicon';
import { stem } from './stem';
import { hasInnerCapital, isCapitalised, isHyphen, isStopWord, wordsOf } from './words';

/** Far more than the models read. It bounds the work on a whole book given as an abstract. */
const MOST_CHARACTERS = 20_000;

export interface TextWord {
  index: number;
  text: string;
  lower: string;
  stem: string;
  /** What stands between the word before and this one. */
  gap: string;
  /** Its capital, if it has one, is the word's own: it starts no sentence and is in no title-cased line. */
  showsCase: boolean;
  /** It is in capitals only because its heading or title is. */
  shouted: boolean;
}

/** True where capitals are the style of the line, so that they say nothing of its words. */
export function isTitleCased(line: string): boolean {
  const telling = line
    .split(/[:.?!–—]\s/)
    .flatMap((part) => part.trim().split(/\s+/).slice(1))
    .map((word) => /\p{L}+/u.exec(word)?.[0] ?? '')
    .filter((word) => word.length > 2 && !isStopWord(word.toLowerCase()) && isCommonWord(word.toLowerCase()))
    .filter((word) => !hasInnerCapital(word) || !/\p{Ll}/u.test(line));
  return telling.filter(isCapitalised).length >= 0.6 * telling.length;
}

function isUpperCaseWord(word: TextWord | undefined): boolean {
  return word !== undefined && /^\p{Lu}{2,}$/u.test(word.text) && isCommonWord(word.lower);
}

/** A paper's words, indexed to find where a phrase stands and how the author writes it. */
export class PaperText {
  readonly words: TextWord[] = [];
  private readonly byStem = new Map<string, TextWord[]>();
  private tail = '';

  constructor(paper: { title: string; abstract: string }) {
    this.append(paper.title, !isTitleCased(paper.title));
    this.append(paper.abstract, true);
    for (const word of this.words.filter(isUpperCaseWord)) {
      const next = this.words[word.index + 1];
      word.shouted =
        (word.gap === ' ' && isUpperCaseWord(this.words[word.index - 1])) ||
        (next?.gap === ' ' && isUpperCaseWord(next)) ||
        (word.text.length > 6 && !word.showsCase && /^\s*[:\n]/.test(this.gapAfter(word)));
      word.showsCase &&= !word.shouted;
    }
  }

  private append(field: string, showsCase: boolean): void {
    const text = field.slice(0, MOST_CHARACTERS).replace(/\s+/g, ' ');
    let end = 0;
    for (const word of wordsOf(text)) {
      const gap = (end === 0 ? `${this.tail}\n` : '') + text.slice(end, word.start);
      const entry: TextWord = {
        index: this.words.length,
        text: word.text,
        lower: word.text.toLowerCase(),
        stem: stem(word.text),
        gap,
        showsCase: showsCase && !/[\n•]|[.:?!)]\S* /.test(gap),
        shouted: false,
      };
      this.words.push(entry);
      const same = this.byStem.get(entry.stem);
      if (same) same.push(entry);
      else this.byStem.set(entry.stem, [entry]);
      end = word.end;
    }
    this.tail = text.slice(end);
  }

  gapAfter(word: TextWord): string {
    return this.words[word.index + 1]?.gap ?? `${this.tail}\n`;
  }

  /** Every use of the word, in any inflection. */
  uses(word: string): readonly TextWord[] {
    return this.byStem.get(stem(word)) ?? [];
  }

  /** Every run of the text that has these words' stems, whatever stands between them. */
  occurrences(words: readonly string[]): TextWord[][] {
    const stems = words.map(stem);
    return (this.byStem.get(stems[0]) ?? [])
      .filter(({ index }) => stems.every((wanted, i) => this.words[index + i]?.stem === wanted))
      .map(({ index }) => this.words.slice(index, index + stems.length));
  }

  /** True of a name such as "emcee", which is in lower case even where it starts a sentence. */
  isLowerCaseName(word: string): boolean {
    const uses = this.uses(word).filter((use) => use.lower === word);
    return (
      !isCommonWord(word) &&
      uses.every((use) => use.text === word) &&
      uses.some((use) => /\n|\. $/.test(use.gap)) &&
      this.words.some((other) => isCapitalised(other.text))
    );
  }

  /** The word that follows in the same noun phrase, as far as stop words and punctuation tell. */
  continuation(word: TextWord): TextWord | undefined {
    const next = this.words[word.index + 1];
    return next && (isHyphen(next.gap) || (next.gap === ' ' && !isStopWord(next.lower))) ? next : undefined;
  }
}
