import { mean } from '../../core/arrays';
import { isCommonWord, nameSpelling } from '../../core/lexicon';
import { stems } from '../../core/stem';
import { hasInnerCapital, isCapitalised } from '../../core/words';
import type { TitlePlan } from '../../runtime/title-plans';

const OWN_WORK =
  /\b(?:we|I|this (?:paper|article|work|study))\b|\b(?:our|proposed|novel|new)\b|\bis (?:called|named)\b/i;
const ANNOUNCING = /\b(?:propos|present|introduc|develop|design|describ|releas|buil[dt]|creat)\w* (?:\S+ ){0,14}\(?$/i;
const NAMING =
  /\b(?:(?:propos|introduc|develop|releas|describ|creat)(?:es?|ed)?|presents?|call(?:ed| it)?|named?|dubbed|termed|coined|namely)(?: the| our)?[,:]? $/i;
const APPOSITION = /^\)?(?:,|:| ?[–—-]+) ?(?:an?|the) /;
const MARKUP = /\\[a-zA-Z]+ ?|\*\*|[{}$"“”]/g;
const TOKEN = /[\p{L}\p{N}][\p{L}\p{N}+*&]*(?:[-–.][\p{L}\p{N}+*]+)*/gu;
const LONGEST_WORD = 40;
const LEAST_EVIDENCE = 3;
/** With the selector's support, less is enough for a guess, which the judge trusts less. */
const LEAST_GUESS = 2.2;
const SELECTOR_WEIGHT = 2.5;

function looksLikeName(token: string): boolean {
  if (token.endsWith('-based')) return false;
  const isMarked = hasInnerCapital(token) || isCapitalised(token) || !token.split('-').every(isCommonWord);
  return isMarked && token.length > 1 && /\p{L}/u.test(token);
}

/** As "MArsh" does in "MArsh Erosion Network (MAREN)". */
function opensLongForm(name: string, after: string): boolean {
  return /^(?: [\p{L}-]+){1,6} \((\p{Lu})\S*\)/u.exec(after)?.[1] === name[0];
}

/** What one use of a word says for its being the contribution's name. */
function evidenceOf(name: string, before: string, after: string): number {
  const isOwn = OWN_WORK.test(before);
  const isAnnounced = isOwn && ANNOUNCING.test(before);
  const endsTerm = hasInnerCapital(name) || !/^ (?!(?:to|for|as|that|which) )\p{L}|^ \(/u.test(after);
  const isSetOff = /(?:\(|, )$/.test(before) && /^[),.]/.test(after) && hasInnerCapital(name);
  const isSubject = /^(?:The )?$/.test(before) && /^ (?:\p{Ll}+s|can) /u.test(after) && hasInnerCapital(name);
  return (
    3 * Number(isOwn && endsTerm && NAMING.test(before)) +
    2 * Number(isAnnounced && APPOSITION.test(after)) +
    1.5 * Number(isAnnounced && isSetOff) +
    Number(isSubject)
  );
}

/** "Tide Atlas" for "Atlas", where the same capitalised words always stand before it. */
function wholeName(name: string, text: string): string {
  const starts = text.split(name).slice(0, -1);
  const first = /(?<=[\p{Ll},] )\p{Lu}[\p{L}\p{N}-]* $/u.exec(starts[0].slice(-LONGEST_WORD))?.[0] ?? '';
  return first && starts.every((start) => start.endsWith(first)) ? wholeName(first + name, text) : name;
}

/**
 * What the abstract calls its contribution: "We present X, a tool", "a new filter called X", "we propose Tidal Graphs (TG)".
 * A newly coined word counts for more, and one that the corpus knows, which is prior work, for less.
 */
export function contributionName(abstract: string, selected: ReadonlyMap<string, number>): TitlePlan['name'] {
  const uses = new Map<string, number[]>();
  const plain = abstract.replace(MARKUP, '');
  for (const sentence of plain.split(/(?<=[.?!])\s+(?=\p{Lu})/u)) {
    for (const { 0: name, index } of sentence.matchAll(TOKEN)) {
      if (!looksLikeName(name)) continue;
      const [before, after] = [sentence.slice(Math.max(0, index - 200), index), sentence.slice(index + name.length)];
      if (opensLongForm(name, after)) continue;
      uses.set(name, [...(uses.get(name) ?? []), evidenceOf(name, before, after)]);
    }
  }
  const weighed = [...uses].map(([text, evidence]) => {
    const novelty = nameSpelling(text.toLowerCase()) ? -1.5 : Number(/\p{Ll}{2}\p{Lu}/u.test(text));
    const inText = Math.max(...evidence) + Math.min(1.5, Math.log2(evidence.length)) + novelty;
    const isCoined = hasInnerCapital(text) || evidence.some(Boolean);
    const selection = SELECTOR_WEIGHT * Number(isCoined) * mean(stems(text), (word) => selected.get(word) ?? 0);
    return { text, isAnnounced: inText >= LEAST_EVIDENCE, weight: inText + selection };
  });
  const best = weighed
    .filter(({ weight }) => weight >= LEAST_GUESS)
    .sort((a, b) => b.weight - a.weight)
    .at(0);
  return best && { ...best, text: wholeName(best.text, plain) };
}
