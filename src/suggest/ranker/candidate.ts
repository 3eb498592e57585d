import { share } from '../../core/arrays';
import { isStopWord } from '../../core/words';
import { type Corpus, NOT_IN_BANK, type PhraseCounts, type WordCounts } from '../memory/corpus';
import type { Recall } from '../memory/recall';
import type { Study } from '../networks/study';

/** What is known of a phrase in one text, whichever keywords the author has. */
export interface Candidate {
  key: string;
  stems: string[];
  /** Lower-case words, in some inflection. */
  words: string[];
  /** Its id in the phrase bank. */
  id: number;
  counts: PhraseCounts;
  wordCounts: WordCounts[];
  /** For each word, the topic model's log probability that a keyword holds it. */
  wordChances: number[];
  /** See `Recall.gapTo`. */
  gap: number;
  /** The first word of each occurrence. */
  places: number[];
  /** Shares of its words. */
  wordsInText: number;
  wordsInTitle: number;
  stopWords: number;
  /** Shares of its occurrences. */
  opens: number;
  closes: number;
  capitalised: number;
  /** The text gives it a short form in brackets. */
  defined: boolean;
  inBrackets: boolean;
  isAcronym: boolean;
  /** Punctuation parts its words wherever it occurs. */
  broken: boolean;
}

const UNLISTED_WORD_CHANCE = -14;
const FARTHEST_GAP = 150;
const WITHIN_TERM = /^[ \-/']$/;

export function describe(key: string, words: string[], study: Study, corpus: Corpus, recall: Recall): Candidate {
  const { source, wordChances } = study.reading;
  const text = source.words;
  const stems = key.split(' ');
  const id = corpus.idOf(key);
  const places = study.placesOf(stems);
  const firstPlaces = stems.map((stem) => study.placesOf([stem]).at(0) ?? Infinity);
  const next = (start: number) => text.at(start + stems.length);
  const parts = (place: number): boolean => place >= text.length || !WITHIN_TERM.test(text[place].gap);
  return {
    key,
    stems,
    words,
    id,
    counts: corpus.phraseCounts(key, id),
    wordCounts: stems.map((stem) => corpus.wordCounts(stem)),
    wordChances: words.map((word) => wordChances[study.lexicon.wordIds.get(word) ?? -1] ?? UNLISTED_WORD_CHANCE),
    gap: id === NOT_IN_BANK ? FARTHEST_GAP : recall.gapTo(id),
    places,
    wordsInText: share(firstPlaces, Number.isFinite),
    wordsInTitle: share(firstPlaces, (place) => place < source.titleWords),
    stopWords: share(words, isStopWord),
    opens: share(places, (start) => parts(start) || isStopWord(text[start - 1].text)),
    closes: share(places, (start) => parts(start + stems.length) || isStopWord(next(start)?.text ?? '')),
    capitalised: share(
      places,
      (start) => start >= source.titleWords && !parts(start) && /^\p{Lu}/u.test(text[start].written),
    ),
    defined: places.some((start) => next(start)?.gap === ' (' && /\p{Lu}.*\p{Lu}/u.test(next(start)?.written ?? '')),
    inBrackets: places.some((start) => text[start].gap.endsWith('(')),
    isAcronym: stems.length === 1 && places.some((start) => /.\p{Lu}/u.test(text[start].written)),
    broken:
      places.length > 0 && places.every((start) => stems.some((_, offset) => offset > 0 && parts(start + offset))),
  };
}
