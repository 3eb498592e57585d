// Titles for when the model's drafts hold fewer than five that are sound and different.
import { holdsKey, stemKey, stems } from '../../core/stem';
import { CLAUSE_WORDS } from '../../core/words';

const FEWEST_WORDS = 4;
const MOST_WORDS = 16;
const OPENINGS = 8;
/** After a lone name the model writes a colon, as if the paper presented it. */
const UNFIT_OPENING = /[,:(]|^\S*\p{Lu}\S*$/u;
const ANNOUNCEMENT =
  /\b(?:[Ww]e|I|[Tt]his (?:paper|article|study|work|essay)) (?:\p{Ll}+ly |also |then |first )?(?:present|propose|introduce|develop|describe|derive|prove|establish|study|studie|investigate|examine|analy[sz]e|explore|reconsider|provide)s? (.+?)(?=[.;:](?: |$)|$)/gu;
/** Where a noun phrase gives way to a clause, an aside or a formula. */
const PHRASE_END =
  /,| \(| [–—-]+ |—| (?:that|which|who|whose|where|when|while|(?:relative |due |similar |prior |according |compared )?to|by|and (?:\p{Ll}+ (?:that|the|an?|its|their|how))|as well as|such as|called|named)\b/u;

function nounPhrase(clause: string): string | undefined {
  const [, name, rest = clause] = /^(\S*\p{Lu}\S*), (an? .+)/u.exec(clause) ?? [];
  const phrase = rest.replace(/ \(\p{Lu}[\p{L}\d]+\)/gu, '').split(PHRASE_END)[0];
  const words = phrase.split(' ');
  const isCutFromList =
    /^, /.test(rest.slice(phrase.length)) && !/^, (?:which|where|with|\p{Ll}+ing) /u.test(rest.slice(phrase.length));
  if (words.length < FEWEST_WORDS || words.length > MOST_WORDS || isCutFromList) return undefined;
  if (words.some((word) => CLAUSE_WORDS.has(word))) return undefined;
  return name ? `${name}: ${phrase}` : phrase;
}

/** What the abstract itself announces: "We present X, a tool for Y" gives "X: a tool for Y". */
export function announcedTitles(abstract: string): string[] {
  const clauses = Array.from(abstract.replace(/\s+/g, ' ').matchAll(ANNOUNCEMENT), (match) => match[1]);
  return clauses.flatMap((clause) => nounPhrase(clause) ?? []);
}

/** The best phrases that begin no title yet, and no two alike: the model writes a different title from each. */
export function freshOpenings(phrases: readonly string[], titles: readonly string[]): string[] {
  const firstWord = (text: string): string | undefined => stems(text.replace(/^(?:an?|the) /i, ''))[0];
  const taken = new Set(titles.map(firstWord));
  return phrases
    .filter((phrase) => !UNFIT_OPENING.test(phrase) && taken.size < taken.add(firstWord(phrase)).size)
    .slice(0, OPENINGS);
}

function shareWord(a: string, b: string): boolean {
  const words = stems(a);
  return stems(b).some((word) => words.includes(word));
}

/** Titles such as "Subject: topic and topic". The subject is the phrase that the model's drafts say most of. */
export function topicTitles(phrases: readonly string[], drafts: readonly string[]): string[] {
  const usable = phrases.filter((phrase) => !/[,:(]| and /.test(phrase));
  const keys = drafts.map((draft) => stemKey(draft));
  const weight = (phrase: string): number =>
    stems(phrase).length * keys.filter((key) => holdsKey(key, stemKey(phrase))).length;
  const subject = usable.toSorted((a, b) => weight(b) - weight(a)).at(0);
  if (subject === undefined) return [];
  const topics = [subject];
  // A lone word is more often vague.
  for (const phrase of usable.toSorted((a, b) => Number(b.includes(' ')) - Number(a.includes(' ')))) {
    if (!topics.some((topic) => shareWord(topic, phrase))) topics.push(phrase);
  }
  return topics.flatMap((topic, i) =>
    i % 2 === 1 && topics[i + 1] ? `${subject}: ${topic} and ${topics[i + 1]}` : [],
  );
}
