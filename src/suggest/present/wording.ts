import type { AuthorStyle } from '../../core/author-style';
import type { PaperText, TextWord } from '../../core/paper-text';
import { splitDefinition } from '../../core/phrase-forms';
import { neutralSpelling } from '../../core/word-forms';
import { hasBalancedBrackets, isHyphen, wordsOf } from '../../core/words';

/** What may stand between two words of one term: "LC-MS/MS", "Node.js", "Crohn's", "cobalt(II) oxide". */
const GAP_WITHIN_TERM = /^(?:[ \-‐‑–/.'’&(@]|\)[ -]?|['’] | & |[+#*]+[ -])$/;

/** No punctuation parts the words. */
export function isUnbroken(run: readonly TextWord[]): boolean {
  return run.slice(1).every((word) => GAP_WITHIN_TERM.test(word.gap));
}

function plainHyphens(text: string): string {
  return text.replace(/[‐‑]/g, '-');
}

/** The signs that end a name, as in "C++", "A*" and "cobalt(II)". */
function closingSigns(phrase: string, after: string): string {
  if (after.startsWith(')') && !hasBalancedBrackets(phrase)) return ')';
  return /^(?:\+\+?|#|\*(?!\*))(?=[\s,.;:)-])/.exec(after)?.[0] ?? '';
}

/** In "time-series data" the hyphen belongs to the sentence, and the term is still "time series". */
function isHyphenatedAsAttribute(run: readonly TextWord[], text: PaperText): boolean {
  return (
    run.slice(1).every((word) => isHyphen(word.gap) && /^\p{L}{3,}$/u.test(word.text)) &&
    text.continuation(run[run.length - 1]) !== undefined
  );
}

/** Gives the phrase the hyphens and signs that it has in the text. */
function punctuateLikeText(phrase: string, text: PaperText, isEstablished: boolean): string {
  const words = wordsOf(phrase);
  const gaps = words.slice(1).map((word, i) => phrase.slice(words[i].end, word.start));
  const runs = text.occurrences(words.map((word) => word.text)).filter(isUnbroken);
  const run =
    runs.find((other) => gaps.every((gap, i) => plainHyphens(other[i + 1].gap) === gap)) ??
    runs.find((other) => !(isEstablished && isHyphenatedAsAttribute(other, text)));
  if (!run) return phrase;
  const joined = words.map((word, i) => (i > 0 ? plainHyphens(run[i].gap) : '') + word.text).join('');
  const signs = (other: readonly TextWord[]): string => closingSigns(joined, text.gapAfter(other[other.length - 1]));
  const givenSigns = phrase.slice(words[words.length - 1].end);
  const dot = phrase.startsWith('.') ? '.' : '';
  return dot + joined + signs(runs.find((other) => signs(other) === givenSigns) ?? run);
}

const ownSpellings = new WeakMap<PaperText, Map<string, string>>();

/** Writes "behaviour" for an author who does. */
function spellLikeText(phrase: string, text: PaperText): string {
  return phrase.replace(/\p{L}{4,}/gu, (word) => {
    if (text.uses(word).length > 0) return word;
    let spellings = ownSpellings.get(text);
    if (!spellings) {
      spellings = new Map(text.words.map(({ lower }) => [neutralSpelling(lower), lower]));
      ownSpellings.set(text, spellings);
    }
    return spellings.get(neutralSpelling(word)) ?? word;
  });
}

function trim(candidate: string): string {
  return plainHyphens(candidate)
    .replace(/\s+/g, ' ')
    .replace(/^(?:[ ,;:–—·•*"“'‘-]|\.(?!\p{Lu}))+|[ ,;:.–—·•"”'’-]+$/gu, '');
}

/** A run of the text ends with its last word, and so lacks the bracket that closes a definition. */
export function definitionIn(candidate: string): ReturnType<typeof splitDefinition> {
  return splitDefinition(trim(candidate).replace(/\([^()]+$/, '$&)'));
}

/** A candidate as this author would write it within a sentence, without an acronym that it defines. */
export function wordLikeAuthor(candidate: string, style: AuthorStyle, isEstablished: boolean): string {
  const phrase = definitionIn(candidate)?.long ?? trim(candidate);
  return style.natural(punctuateLikeText(spellLikeText(phrase, style.text), style.text, isEstablished));
}
