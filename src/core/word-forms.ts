import pluralize from 'pluralize';
import { memoize } from './memo';
import { hasInnerCapital } from './words';

/** Both spellings of a word meet in one form, which need not be a word itself. */
const SPELLING_VARIANTS: readonly (readonly [RegExp, string])[] = [
  [/(?<=...)([iy])s(?=(?:e[drs]?|ers|ing|ations?|ational|able|ability)$)/, '$1z'],
  [/(?<=..)our(?=$|s$|al|ed$|ing|hood|ism|it|ful|able)/, 'or'],
  [/(?<=..[tb])re(?=s?$)/, 'er'],
  [/(?<=cent)red$/, 'ered'],
  [/(?<=...[ae])ll(?=(?:ed|ing|ers?|ors?)$)/, 'l'],
  [/(?<!^)ae(?=[dmnst]..)|^oe(?=[ds])|(?<=f|rrh|pn|hom|c)oe(?=t[au]|a|o|li)/, 'e'],
  [/(?<=..l)ogue(?=s?$)/, 'og'],
  [/(?<=^(?:def|off|lic))ence/, 'ense'],
  [/sulph/, 'sulf'],
  [/^grey/, 'gray'],
  [/^programme(?=s?$)/, 'program'],
  [/^ageing$/, 'aging'],
  [/^artefact/, 'artifact'],
  [/^judgement/, 'judgment'],
  [/^aluminium$/, 'aluminum'],
];

/** A word in lower case, without accents, and the same in British and American spelling. */
export const neutralSpelling = memoize(20_000, (word) =>
  SPELLING_VARIANTS.reduce(
    (form, [variant, neutral]) => form.replace(variant, neutral),
    word
      .normalize('NFKD')
      .replace(/(?<=[a-z])\p{M}+/giu, '')
      .toLowerCase(),
  ),
);

/** The neutral spelling of a word's singular. The last letter of "GPS" is no plural, but that of "GPUs" is. */
export const baseForm = memoize(20_000, (word) => {
  if (hasInnerCapital(word) && !/\p{Ll}{3}$/u.test(word)) return word.replace(/s$/, '').toLowerCase();
  const lower = word.toLowerCase();
  // Trying every rule of the library is slow, and few words end like a plural.
  return neutralSpelling(/..(?:[sai]|ae|en|ice|eeth|eet|ople)$/.test(lower) ? pluralize.singular(lower) : lower);
});
