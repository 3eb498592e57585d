import { last } from '../../core/arrays';
import { isAcronym } from '../../core/acronyms';
import type { AuthorStyle } from '../../core/author-style';
import { isCommonWord, isModifier, nameSpelling } from '../../core/lexicon';
import type { PaperText, TextWord } from '../../core/paper-text';
import { stem } from '../../core/stem';
import {
  BOUND_PREFIX,
  CLAUSE_WORDS,
  hasBalancedBrackets,
  isHyphen,
  isStopWord,
  JOINING_WORDS,
  looksLikeModifier,
  wordsOf,
} from '../../core/words';
import { isUnbroken } from './wording';

const LONGEST_PHRASE = 80;
const MARKUP =
  /[\\{}$<>^_|~`=%#@;?!]\B|[\\{}$<>^_|~`=;]|\*\*|:\/\/|\bwww\.|\b(?:unk|https?|doi)\b|\bet al\b|[\uFFFD©⁇]|\p{Emoji_Presentation}/u;
const QUANTITY = /^\d[\d.,]* ?(?:[kMGT]?Hz|[kMGT]?eV|[KMGT]B|[kcmnµ]m|[kmµ]g|[mnµ]s|m[lL]|dB)$/;
/** Terms that end in what is elsewhere an auxiliary or a pronoun. */
const NOUN_LIKE_STOP_WORD = /\b(?:(?:free|political|general|good|living) will|(?:well|human) being|the other)$/;

/** What follows one of these is the rest of a name or a loan: "van der Waals", "de novo". */
const PARTICLE = /^(?:à|la|le|les|de|du|des|da|di|del|von|van|der)$/;

/** A naturally cased candidate, with what the rules need to know of it. */
export interface PhraseInText {
  phrase: string;
  words: string[];
  /** Where the text has its words in a row. */
  runs: TextWord[][];
  bodyUses: number;
  /** Several authors of the corpus list it, so it is a term whatever it looks like. */
  isEstablished: boolean;
  style: AuthorStyle;
}

/** Of the words that keywords seldom end in, only the ending tells "neural" from "brain". The ranker weighs the others. */
function isAdjective(word: string): boolean {
  return isModifier(word) && /(?:al|ic|ive|ous|[ai]ble|ed|ar|[ao]ry|[ae]nt|[ie]an|ly|ing|less|ful|ior)$/.test(word);
}

/** The words that stand free: the "in" of "in-context" and the "A" of "vitamin A" are no stop words. */
function freeWords({ phrase }: PhraseInText): string[] {
  return phrase.replace(NOUN_LIKE_STOP_WORD, (term) => term.replace(' ', '-')).split(' ');
}

function isCutFromCompound(run: readonly TextWord[], text: PaperText): boolean {
  const joins = (gap: string): boolean => isHyphen(gap) || gap === '.' || gap === "'" || gap === '’';
  const after = text.gapAfter(last(run));
  const next = text.words[last(run).index + 1];
  // "BERT-based" speaks of BERT, and "Crohn's" of Crohn.
  const isSuffixed =
    next !== undefined && (next.lower === 's' || /(?:ed|ing|like|aware|free|driven|specific)$/.test(next.lower));
  return joins(run[0].gap) || (joins(after) && !isSuffixed);
}

function everyRun({ runs }: PhraseInText, holds: (run: TextWord[]) => boolean): boolean {
  return runs.length > 0 && runs.every(holds);
}

/** The longer term that the text always has where this phrase begins: "beam equation" for "beam". */
export function completedTerm({ phrase, runs, style }: PhraseInText): string | undefined {
  const [first, ...others] = runs.map((run) => style.text.continuation(last(run)));
  return first && others.every((next) => next?.stem === first.stem) ? `${phrase} ${first.text}` : undefined;
}

/** Each kind of candidate that no author would list, by name. */
export const FAULTS: Record<string, (found: PhraseInText) => boolean> = {
  markup: (found) =>
    MARKUP.test(found.phrase.replace(/(?<=\b[A-Z])#/, '')) ||
    !hasBalancedBrackets(found.phrase) ||
    everyRun(found, (run) => run.slice(1).some((word) => /[_^]/.test(word.gap) && word.text.length === 1)) ||
    everyRun(found, (run) => /^\{?\\["'^`~]/.test(found.style.text.gapAfter(last(run)))) ||
    everyRun(found, (run) => run.some((word) => /[\\<]$|\\["'^`~]\{?$/.test(word.gap)) && !found.isEstablished),

  noTerm: ({ phrase, isEstablished }) =>
    phrase.length > LONGEST_PHRASE ||
    QUANTITY.test(phrase) ||
    !/\p{L}/u.test(phrase) ||
    (!isEstablished &&
      (phrase.length < 2 || /^\p{Ll}{2}$/u.test(phrase) || /^[\d.,]+ |(?:^| )[b-z](?: |$)/.test(phrase))),

  looseEnd: (found) => {
    const words = freeWords(found);
    const isLatinTerm = /^in (?:vitro|vivo|situ|silico)\b/.test(found.phrase);
    const startsLoosely = isStopWord(words[0]) && !isLatinTerm && !(found.isEstablished && words.length > 1);
    return startsLoosely || isStopWord(last(words)) || BOUND_PREFIX.test(last(words));
  },

  clause: (found) =>
    !found.isEstablished && freeWords(found).some((word) => CLAUSE_WORDS.has(word) || word === 'using'),

  cutAcrossJoiningWord: (found) =>
    !found.isEstablished &&
    found.runs.length + found.bodyUses < 2 &&
    freeWords(found).some((word) => JOINING_WORDS.has(word)) &&
    !found.style.acronyms.isDefinition(found.words),

  cutAcrossPunctuation: (found) =>
    !found.isEstablished && (/[,:] | \(/.test(found.phrase) || everyRun(found, (run) => !isUnbroken(run))),

  cutFromCompound: (found) =>
    (!found.isEstablished || isModifier(found.words[0].toLowerCase())) &&
    everyRun(found, (run) =>
      found.isEstablished
        ? isHyphen(run[0].gap) && /^(?:non|un|anti)$/.test(found.style.text.words[run[0].index - 1].lower)
        : isCutFromCompound(run, found.style.text),
    ),

  cutAfterParticle: (found) =>
    everyRun(found, ([first]) => first.gap === ' ' && PARTICLE.test(found.style.text.words[first.index - 1]?.text)),

  noNoun: ({ words, isEstablished }) => isAdjective(last(words)) || (!isEstablished && /...less$/.test(last(words))),

  onlyModifies: (found) =>
    !found.isEstablished &&
    looksLikeModifier(last(found.words)) &&
    everyRun(found, (run) => found.style.text.continuation(last(run)) !== undefined),

  stutter: ({ words, runs, isEstablished }) => {
    const stems = words.filter((word) => !isStopWord(word)).map(stem);
    return !isEstablished && runs.length === 0 && new Set(stems).size < stems.length;
  },

  inventedWord: ({ words, isEstablished, bodyUses, style }) =>
    !isEstablished &&
    bodyUses === 0 &&
    words.some((word) => {
      const lower = word.toLowerCase();
      const isKnown = isCommonWord(lower) || nameSpelling(lower) !== undefined || isAcronym(word) || lower.length < 2;
      return !isKnown && style.text.uses(word).length === 0;
    }),
};

export function locate(phrase: string, style: AuthorStyle, isEstablished: boolean, bodyUses: number): PhraseInText {
  const words = wordsOf(phrase).map((word) => word.text);
  return { phrase, words, runs: style.text.occurrences(words), bodyUses, isEstablished, style };
}

export function isFaulty(found: PhraseInText): boolean {
  return Object.values(FAULTS).some((hasFault) => hasFault(found));
}
