import type { AuthorStyle } from '../../core/author-style';
import { PaperText } from '../../core/paper-text';
import type { Paper } from '../../core/suggestion';
import type { ScoredDraft } from '../../runtime/title-likelihood';
import type { TitleConstraints } from '../../runtime/title-search';
import type { Models } from '../model-types';
import { Selection } from '../present/select';
import { isMalformed } from './faults';
import { featuresAmong, type TitleFeatures } from './features';
import { Grounding } from './grounding';
import { contributionName } from './name';
import { formPlans, phrasePlans, type Topic } from './plans';
import { manuscriptWords } from './words';

const RANKED_TOPICS = 12;
/** An author's keyword is as likely to suit the title as the ranker's best. */
const KEYWORD_SCORE = 0.6;

export type TitleSources = Pick<Models, 'titles' | 'keyphrases'>;

export interface DescribedDraft {
  text: string;
  isNamed: boolean;
  features: TitleFeatures;
}

async function topicsOf(
  models: TitleSources,
  paper: Paper,
  style: AuthorStyle,
  signal?: AbortSignal,
): Promise<Topic[]> {
  const inText = (await models.keyphrases.method('best').rank(paper, signal)).filter(({ present }) => present);
  const ranked = new Selection(paper, style).take(inText, RANKED_TOPICS);
  return [...paper.known.map((text) => ({ text, score: KEYWORD_SCORE })), ...ranked].map(({ text, score }) => ({
    text: style.natural(text.replace(/ \(.*\)$/, '')),
    score,
  }));
}

function manuscriptOf({ title, abstract, known }: Paper): PaperText {
  return new PaperText({ title, abstract: [...known, abstract].join('. ') });
}

/** The model reads lower case, and so cannot tell "an HCI study" from "a hci study". */
function withAuthorsArticles(title: string, manuscript: PaperText): string {
  return title.replace(/(?<![^ ])an?(?= (\p{Lu}[\p{L}\p{N}]+))/gu, (article, next: string) => {
    const before = manuscript.uses(next).map(({ index }) => manuscript.words[index - 1]?.lower);
    return before.find((word) => word === 'a' || word === 'an') ?? article;
  });
}

/** Well-formed drafts in their natural case, each with what the judge needs to know. */
export function describeDrafts(
  drafts: readonly ScoredDraft[],
  selected: ReadonlyMap<string, number>,
  paper: Paper,
  style: AuthorStyle,
): DescribedDraft[] {
  const manuscript = manuscriptOf(paper);
  const featuresOf = featuresAmong(drafts, selected, new Grounding(manuscript));
  return drafts.flatMap((draft) => {
    const written = draft.text.replace(/ (?=[:,;?])|\.$/g, '').replace(/-{2,}/g, '–');
    // A name keeps the abstract's spelling: "SEED" beside "seed".
    const { name } = draft.plan;
    const natural = withAuthorsArticles(style.natural(written), manuscript);
    const text = name ? name.text + natural.slice(natural.indexOf(':')) : natural;
    if (isMalformed(text, manuscript)) return [];
    return {
      text,
      isNamed: name !== undefined,
      features: featuresOf({ ...draft, text }),
    };
  });
}

export async function draftTitles(
  models: TitleSources,
  paper: Paper,
  style: AuthorStyle,
  signal?: AbortSignal,
): Promise<{ drafts: ScoredDraft[]; selected: ReadonlyMap<string, number> }> {
  const topics = await topicsOf(models, paper, style, signal);
  const writer = await models.titles.read(paper, signal);
  const name = contributionName(paper.abstract, writer.selected);
  const grounding = new Grounding(manuscriptOf(paper));
  const constraints: TitleConstraints = {
    ...manuscriptWords(paper, name?.isAnnounced ? name.text : ''),
    costOf: (title) => grounding.costOf(title),
  };
  const byForm = await writer.write(formPlans(writer.forms, name), constraints);
  const byPhrase = await writer.write(phrasePlans(topics, writer, byForm), constraints);
  return { drafts: await writer.score([...byForm, ...byPhrase]), selected: writer.selected };
}
