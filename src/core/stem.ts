// Porter's stemmer with NLTK's extensions. Training and scoring stem with NLTK, and the JavaScript
// stemmers differ from it on common words ("studies", "dying", "analogy"), so keys would not match.
import { memoize } from './memo';

type Rules = readonly (readonly [suffix: string, replacement: string])[];

const IRREGULAR = new Map(
  Object.entries({
    sky: 'sky',
    skies: 'sky',
    dying: 'die',
    lying: 'lie',
    tying: 'tie',
    news: 'news',
    inning: 'inning',
    innings: 'inning',
    outing: 'outing',
    outings: 'outing',
    canning: 'canning',
    cannings: 'canning',
    howe: 'howe',
    proceed: 'proceed',
    exceed: 'exceed',
    succeed: 'succeed',
  }),
);

const DOUBLE_SUFFIXES: Rules = Object.entries({
  ational: 'ate',
  tional: 'tion',
  enci: 'ence',
  anci: 'ance',
  izer: 'ize',
  bli: 'ble',
  alli: 'al',
  entli: 'ent',
  eli: 'e',
  ousli: 'ous',
  ization: 'ize',
  ation: 'ate',
  ator: 'ate',
  alism: 'al',
  iveness: 'ive',
  fulness: 'ful',
  ousness: 'ous',
  aliti: 'al',
  iviti: 'ive',
  biliti: 'ble',
  fulli: 'ful',
});

const DERIVATIONS: Rules = Object.entries({
  icate: 'ic',
  ative: '',
  alize: 'al',
  iciti: 'ic',
  ical: 'ic',
  ful: '',
  ness: '',
});

const LAST_SUFFIXES: Rules = 'al ance ence er ic able ible ant ement ment ent ou ism ate iti ous ive ize'
  .split(' ')
  .map((suffix) => [suffix, '']);

/** The word as a run of `c` for each consonant and `v` for each vowel. */
function shape(word: string): string {
  let result = '';
  let afterConsonant = false;
  for (const letter of word) {
    const isVowel: boolean = 'aeiou'.includes(letter) || (letter === 'y' && afterConsonant);
    result += isVowel ? 'v' : 'c';
    afterConsonant = !isVowel;
  }
  return result;
}

function measure(word: string): number {
  return shape(word).split('vc').length - 1;
}

function endsInShortSyllable(word: string): boolean {
  const letters = shape(word);
  return letters === 'vc' || (letters.endsWith('cvc') && !/[wxy]$/.test(word));
}

/** Only the first suffix that matches is tried. */
function replaceSuffix(word: string, rules: Rules, leastMeasure: number): string {
  const rule = rules.find(([suffix]) => word.endsWith(suffix));
  if (!rule) return word;
  const base = word.slice(0, -rule[0].length);
  return measure(base) >= leastMeasure ? base + rule[1] : word;
}

function dropPlural(word: string): string {
  if (word.endsWith('ies')) return word.slice(0, word.length === 4 ? -1 : -2);
  if (word.endsWith('sses')) return word.slice(0, -2);
  return word.endsWith('s') && !word.endsWith('ss') ? word.slice(0, -1) : word;
}

function dropParticiple(word: string): string {
  if (word.endsWith('ied')) return word.slice(0, word.length === 4 ? -1 : -2);
  if (word.endsWith('eed')) return measure(word.slice(0, -3)) > 0 ? word.slice(0, -1) : word;
  const base = word.replace(/(?:ed|ing)$/, '');
  if (base === word || !shape(base).includes('v')) return word;
  if (/(?:at|bl|iz)$/.test(base)) return `${base}e`;
  if (base.at(-1) === base.at(-2) && shape(base).endsWith('c')) return /[lsz]$/.test(base) ? base : base.slice(0, -1);
  return measure(base) === 1 && endsInShortSyllable(base) ? `${base}e` : base;
}

function turnFinalY(word: string): string {
  if (word.length <= 2 || !word.endsWith('y')) return word;
  const base = word.slice(0, -1);
  return shape(base).endsWith('c') ? `${base}i` : word;
}

function shortenDoubleSuffix(word: string): string {
  if (word.endsWith('alli') && measure(word.slice(0, -4)) > 0) return shortenDoubleSuffix(word.slice(0, -2));
  if (word.endsWith('logi')) return measure(word.slice(0, -3)) > 0 ? word.slice(0, -1) : word;
  return replaceSuffix(word, DOUBLE_SUFFIXES, 1);
}

function dropLastSuffix(word: string): string {
  return replaceSuffix(word, /[st]ion$/.test(word) ? [['ion', '']] : LAST_SUFFIXES, 2);
}

function tidyEnd(word: string): string {
  let result = word;
  if (word.endsWith('e')) {
    const base = word.slice(0, -1);
    const syllables = measure(base);
    if (syllables > 1 || (syllables === 1 && !endsInShortSyllable(base))) result = base;
  }
  return result.endsWith('ll') && measure(result.slice(0, -1)) > 1 ? result.slice(0, -1) : result;
}

function computeStem(word: string): string {
  const lower = word.toLowerCase();
  const irregular = IRREGULAR.get(lower);
  if (irregular) return irregular;
  if (lower.length <= 2) return lower;
  const uninflected = turnFinalY(dropParticiple(dropPlural(lower)));
  return tidyEnd(dropLastSuffix(replaceSuffix(shortenDoubleSuffix(uninflected), DERIVATIONS, 1)));
}

const LONGEST_CACHED_WORD = 40;
const cachedStem = memoize(30_000, computeStem);

export function stem(word: string): string {
  return word.length > LONGEST_CACHED_WORD ? computeStem(word) : cachedStem(word);
}

/** The stems of a text's runs of letters and digits. */
export function stems(text: string): string[] {
  return (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).map(stem);
}

/** Two phrases count as the same keyword when their keys are equal. */
export function stemKey(text: string): string {
  return stems(text).join(' ');
}

/** Whether a stem key has another's words in a row. */
export function holdsKey(key: string, part: string): boolean {
  return ` ${key} `.includes(` ${part} `);
}

/** Tells whether a stem key occurs in the title or in the abstract. */
export function presenceTest(paper: { title: string; abstract: string }): (key: string) => boolean {
  const source = ` ${stemKey(paper.title)} | ${stemKey(paper.abstract)} `;
  return (key) => key !== '' && source.includes(` ${key} `);
}
