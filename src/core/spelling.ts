import { isCommonWord, leadingName, nameSpelling } from './lexicon';
import type { PaperText, TextWord } from './paper-text';
import { BOUND_PREFIX, hasInnerCapital, isCapitalised, isHyphen, isStopWord, JOINING_WORDS, wordsOf } from './words';

/** Endings of ordinary words, for those too rare to be in the lexicon. */
const ORDINARY_ENDING =
  /....(?:tion|sion|ing|ity|ities|ness|ment|ic|al|ed|ive|ous|ble|logy|graphy|metry|therapy|ysis|osis|itis|ism|ular|ase|ide|ate|work)s?$/;
const LONGEST_ACRONYM = 6;

interface Token {
  given: string;
  lower: string;
  gap: string;
  /** The use of this word in the paper that tells most about its spelling here. */
  source?: TextWord;
  /** That use has the same neighbour, or the phrase is this one word. */
  inContext: boolean;
}

export function hasOrdinaryEnding(lowerCaseWord: string): boolean {
  return ORDINARY_ENDING.test(lowerCaseWord);
}

function isOrdinary(lower: string): boolean {
  return isCommonWord(lower) || (hasOrdinaryEnding(lower) && nameSpelling(lower) === undefined);
}

function findSource(tokens: Token[], i: number, text: PaperText): void {
  const token = tokens[i];
  const singular = token.lower.replace(/s$/, '');
  let best = -1;
  for (const use of [...text.uses(token.lower), ...(token.lower.length <= 3 ? text.uses(singular) : [])]) {
    if (use.lower !== token.lower && use.lower !== singular && use.lower !== `${token.lower}s`) continue;
    const sameNeighbours = [-1, 1].filter(
      (step) =>
        tokens[i + step] && text.uses(tokens[i + step].lower)[0]?.stem === (text.words[use.index + step]?.stem ?? ''),
    ).length;
    const isLower = use.text === use.lower;
    const isMarked = hasInnerCapital(use.text) && !use.shouted;
    const telling = isLower || isMarked || use.showsCase;
    const preference = (isMarked && use.text === token.given ? 2 : 0) + (isLower ? 1 : 0);
    const rank = (telling ? 12 : 0) + 4 * sameNeighbours + preference;
    if (rank <= best || (use.lower !== token.lower && use.lower.length < 2)) continue;
    best = rank;
    token.source = use;
    token.inContext = sameNeighbours > 0 || tokens.length === 1;
  }
}

/** The source's letters in the number of the token: "LLMs" gives "LLM", and "LLM" gives "LLMs". */
function inflectLike(token: Token, source: TextWord): string {
  return source.text.slice(0, token.lower.length) + token.lower.slice(source.text.length);
}

function isPlainCapital(word: TextWord | undefined): boolean {
  return word !== undefined && word.showsCase && isCapitalised(word.text) && !hasInnerCapital(word.text);
}

/** Authors capitalise whole terms, above all before an acronym, so a capital among capitals shows no name. */
function isAmongCapitals(word: TextWord, text: PaperText): boolean {
  if (/^ ?\(/.test(text.gapAfter(word)) && hasInnerCapital(text.words[word.index + 1]?.text ?? '')) {
    if (text.words[word.index + 1].text[0] === word.text[0]) return true;
  }
  return [-1, 1].some((step) => {
    let at = word.index + step;
    const [beside, beyond] = [text.words[at], text.words[at + step]];
    if (beside && !isCapitalised(beside.text)) {
      // "Applications with Noise" is one term, but "Mozilla in Rust" is two names.
      const joinsOrdinary = JOINING_WORDS.has(beside.text) && isPlainCapital(beyond) && isOrdinary(beyond.lower);
      if (joinsOrdinary || isHyphen(beside.gap) || /^(?:and|of)$/.test(beside.text)) at += step;
    }
    const other = text.words[at];
    const gap = step < 0 ? word.gap : other?.gap;
    if (!other || !(gap === ' ' || isHyphen(gap)) || isStopWord(other.lower)) return false;
    return isCapitalised(other.text) && (!hasInnerCapital(other.text) || step < 0);
  });
}

function spellByLexicon(given: string, phraseIsShouted: boolean): string {
  const lower = given.toLowerCase();
  const isShouted = phraseIsShouted || (given.length > LONGEST_ACRONYM && given === given.toUpperCase());
  if (hasInnerCapital(given) && !isShouted) return given;
  return nameSpelling(lower) ?? (isOrdinary(lower) ? lower : given);
}

/** The first of two people, as in "Burrows-Wheeler", and unlike the prefix of "Non-Gaussian". */
function isPairedWithName(word: TextWord, text: PaperText): boolean {
  const next = text.words[word.index + 1];
  if (!isPlainCapital(next) || !isHyphen(next.gap) || BOUND_PREFIX.test(word.lower)) return false;
  return !isOrdinary(next.lower) && !/[ei]an$/.test(next.lower);
}

/** An ordinary word with a capital within a sentence is a name, as "Rust" is, unless the capital is a habit. */
function isWrittenAsName(word: TextWord, text: PaperText): boolean {
  if (!word.showsCase) return false;
  if (!isOrdinary(word.lower) || isPairedWithName(word, text)) return true;
  const isAdjective = /(?:ed|al|ive|ous|ble)$/.test(word.lower) && text.continuation(word) !== undefined;
  return !isAdjective && !isAmongCapitals(word, text) && !text.uses(word.lower).some((use) => use.text === word.lower);
}

function spellWord(token: Token, text: PaperText, phraseIsShouted: boolean): string {
  const { given, lower, source, inContext } = token;
  if (/^\dd$/.test(lower)) return lower.toUpperCase();
  if (lower.length === 1) return inContext && source?.showsCase ? source.text : given;
  if (!source || source.shouted) return spellByLexicon(given, phraseIsShouted || source?.text === given);
  if (source.text === source.lower) {
    const isOtherWord = hasInnerCapital(given) && !inContext && !phraseIsShouted;
    return isOtherWord || given === nameSpelling(lower) ? given : lower;
  }
  // The "SEED" of one paper says nothing of the "seed" in a phrase from elsewhere.
  const isSameWord = inContext || given !== lower || !isCommonWord(lower);
  if (!isSameWord) return lower;
  if (hasInnerCapital(source.text) || isWrittenAsName(source, text)) return inflectLike(token, source);
  return spellByLexicon(hasInnerCapital(given) ? given : inflectLike(token, source), phraseIsShouted);
}

/** Keeps the capitals of a name that the text spells out, such as "Hsiaolin Memorial Park". */
function restoreLongNames(tokens: Token[], spelled: string[], text: PaperText): void {
  for (let start = 0, end = 1; start < tokens.length; start = end++) {
    const first = tokens[start].source;
    if (!first || !isPlainCapital(first)) continue;
    while (tokens[end]?.source?.index === first.index + end - start && isPlainCapital(tokens[end].source)) end++;
    const run = text.words.slice(first.index, first.index + end - start);
    const names = run.filter((word) => !isOrdinary(word.lower) && word.lower.length > 1);
    const definesAcronym = /^ ?\(/.test(text.gapAfter(run[run.length - 1]));
    if (names.some((word) => !nameSpelling(word.lower)) || (names.length > 0 && run.length > 2 && !definesAcronym)) {
      run.forEach((word, i) => (spelled[start + i] = inflectLike(tokens[start + i], word)));
    }
  }
}

function restoreKnownNames(tokens: Token[], spelled: string[]): void {
  const lower = tokens.map((token) => token.lower);
  for (let start = 0; start < tokens.length; start++) {
    const name = leadingName(lower.slice(start));
    const words = tokens.slice(start, start + (name?.length ?? 0));
    const authorDiffers = words.some(
      ({ source, inContext }, i) => inContext && source && source.text === source.lower && name?.[i] !== source.text,
    );
    if (name && !authorDiffers) spelled.splice(start, name.length, ...name);
  }
}

/**
 * The phrase as it would stand within a sentence of this paper: names and acronyms with the capitals that
 * the text gives them, or else the corpus, and every other word in lower case. Only the case changes.
 */
export function naturalCase(phrase: string, text: PaperText): string {
  const words = wordsOf(phrase);
  const tokens = words.map((word, i): Token => ({
    given: word.text,
    lower: word.text.toLowerCase(),
    gap: phrase.slice(words[i - 1]?.end ?? 0, word.start),
    inContext: false,
  }));
  tokens.forEach((_, i) => findSource(tokens, i, text));
  const isShouted = /\p{Lu}{4} \p{Lu}{3}|\p{Lu}{3} \p{Lu}{4}/u.test(phrase) && !/\p{Ll}/u.test(phrase);
  const spelled = tokens.map((token) => spellWord(token, text, isShouted));
  restoreLongNames(tokens, spelled, text);
  restoreKnownNames(tokens, spelled);
  return tokens.map((token, i) => token.gap + spelled[i]).join('') + phrase.slice(words.at(-1)?.end ?? 0);
}
