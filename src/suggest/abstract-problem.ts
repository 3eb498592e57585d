import { share } from '../core/arrays';
import { isCommonWord } from '../core/lexicon';
import { wordSet } from '../core/words';

const FEWEST_WORDS = 12;
const LONGEST_WORD = 200;
/** The start of an abstract is enough to judge it by. */
const SAMPLE_CHARACTERS = 3000;
/** A longer text that holds a placeholder's words is more likely a paper about them. */
const LONGEST_PLACEHOLDER_WORDS = 40;

const NOT_ENGLISH =
  'The abstract does not look like English, the only language that the models know. Use an English abstract.';

const FILLER = /\blorem ipsum dolor\b|\bhello, here is some text without a meaning\b/i;
const TEMPLATE_TEXT =
  /\b(?:(?:the|your|this) abstract (?:should|must) (?:briefly |not )?(?:summari[sz]e|be|contain|exceed)|a single paragraph of about \d+ words|an article usually includes an abstract)\b/i;
const PLACEHOLDER =
  /\b(?:abstract(?: text)? (?:goes |comes |will go )?here|here (?:goes|is|comes) (?:the|your) abstract|(?:insert|write|put|add|enter|type) (?:the |your |an )?abstract|this is (?:the|an|my|your) abstract|to be (?:written|completed|added))\b/i;
/** `\b` would find one in "método". */
const TO_DO = /(?<![\p{L}\p{M}])(?:todo|tbd|fixme)(?![\p{L}\p{M}])/iu;

/** Common in English, and unlike "of", "is" or "for" in none of its neighbours. */
const ENGLISH_WORDS = wordSet('the and with that this these are were from which our their its it they between has can');

/** In Spanish and Portuguese, "todo" is a word. */
function hasToDo(text: string, words: readonly string[]): boolean {
  const [found] = TO_DO.exec(text) ?? [];
  return (
    found !== undefined && (found === found.toUpperCase() || words.length < FEWEST_WORDS || !isForeign(text, words))
  );
}

function isPlaceholder(text: string, words: readonly string[]): boolean {
  const opening = text.slice(0, 120);
  return (
    FILLER.test(opening) ||
    TEMPLATE_TEXT.test(opening) ||
    (words.length <= LONGEST_PLACEHOLDER_WORDS && (PLACEHOLDER.test(text) || hasToDo(text, words)))
  );
}

function languageOf(text: string): string {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- Few abstracts need its tables, which are slow to set up.
  return (require('franc-min') as typeof import('franc-min')).franc(text);
}

/** Trigrams alone take dense English jargon for Latin's daughters, so the words must be strange too. */
function isForeign(text: string, words: readonly string[]): boolean {
  const lower = words.map((word) => word.toLowerCase());
  if (share(lower, (word) => ENGLISH_WORDS.has(word)) > 0.04) return false;
  return (
    share(
      lower.filter((word) => word.length > 3),
      isCommonWord,
    ) < 0.75 && languageOf(text) !== 'eng'
  );
}

/** Why this abstract would give only nonsense, in words for the author. */
export function abstractProblem(abstract: string): string | undefined {
  const text = abstract.trim().slice(0, SAMPLE_CHARACTERS);
  if (text === '') return 'The abstract is empty. Write it first, because suggestions come from its words.';

  const letters = text.match(/\p{L}/gu) ?? [];
  if (
    letters.length >= 2 * FEWEST_WORDS &&
    share(letters, (letter) => /[\p{Script=Latin}\p{Script=Greek}]/u.test(letter)) < 0.5
  ) {
    return NOT_ENGLISH;
  }
  const words = text.replace(/\\[a-z]+/gi, ' ').match(/[\p{L}\p{M}]{2,}/gu) ?? [];
  if (words.length < FEWEST_WORDS && words.some((word) => word.length > LONGEST_WORD)) {
    return 'The abstract is one very long word. Check that the spaces between its words were not lost.';
  }
  if (isPlaceholder(text, words)) {
    return "The abstract looks like a placeholder. Replace it with the paper's own abstract.";
  }
  const isMostlySigns = words.join('').length < 0.4 * text.replace(/\s/g, '').length;
  if (
    isMostlySigns &&
    words.filter((word) => word.length > 3 && isCommonWord(word.toLowerCase())).length < FEWEST_WORDS / 2
  ) {
    return 'The abstract holds maths or symbols and hardly any words. Add a few sentences that say what the paper is about.';
  }
  if (words.length < FEWEST_WORDS) {
    return `The abstract is too short to suggest from. Write at least ${FEWEST_WORDS} words.`;
  }
  return isForeign(text, words) ? NOT_ENGLISH : undefined;
}
