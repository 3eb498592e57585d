import { AuthorStyle } from '../../core/author-style';
import type { ManuscriptDocument, Span } from '../../core/manuscript';
import { type SchemeName, SCHEMES, type Schemes } from '../../core/schemes';
import { type FrontMatter, type Submission, type SubmissionCheck } from '../../core/submission';
import { withCommas } from '../../core/with-commas';
import { type AdviceOptions, findings } from '..';
import { fix, type Problem } from '../check';
import { checkCodes, checkTerms } from './codes';
import { shorterHeads } from './running-heads';
import { type Limit, says, type Stated, type Venue, venueName, VENUES } from './venues';

export interface ChecklistOptions extends AdviceOptions {
  /** A name of `VENUES`, or a class. By default, the venue that the manuscript's class implies. */
  venue?: string;
}

interface Context {
  document: ManuscriptDocument;
  front: FrontMatter;
  venue: Venue;
  schemes: Schemes;
  /** Where a finding about something that is missing is shown. */
  anchor: Span;
}

/** The checklist for a venue. Its findings include those of the keyword list. */
export async function checklist(
  document: ManuscriptDocument,
  schemes: Schemes,
  options: ChecklistOptions = {},
): Promise<Submission> {
  const { root, list, abstractSpan, titleSpan } = document.manuscript;
  const front = document.frontMatter();
  const name = venueName(options.venue, front.template);
  const context: Context = {
    document,
    front,
    schemes,
    venue: name === undefined ? { title: 'Every venue' } : VENUES[name],
    anchor: list?.span ?? abstractSpan ?? titleSpan ?? { file: root, start: 0, end: 0 },
  };
  const checks = [
    titleCheck(context),
    runningHeadCheck(context),
    abstractCheck(context),
    await keywordCheck(context, options),
    ...codeChecks(context),
    highlightsCheck(context),
  ];
  return {
    venue: name === undefined ? undefined : { name, title: context.venue.title },
    checks: checks.filter((one) => one !== undefined),
  };
}

function check(name: string, detail: string, rules: (Stated | undefined)[], problems: Problem[]): SubmissionCheck {
  const sources = [...new Set(rules.flatMap((rule) => rule?.source ?? []))];
  return { name, detail, sources, findings: problems.map((problem) => ({ rule: 'submission', ...problem })) };
}

/** How long a text is, and the problem where that is past the limit. */
function measured(what: string, text: string, span: Span, venue: Venue, limit?: Limit): [string, Problem[]] {
  const unit = limit?.unit ?? 'words';
  const length =
    unit === 'words' ? text.split(/\s+/).filter((word) => /[\p{L}\d]/u.test(word)).length : [...text].length;
  if (!limit) return [`${withCommas(length)} ${unit}`, []];
  const [has, max] = [withCommas(length), withCommas(limit.max)];
  const message = `${says(venue, limit, 'allows')} at most ${max} ${unit} in the ${what}, which has ${has}.`;
  return [`${has} of ${max} ${unit}`, length > limit.max ? [{ message, span, fixes: [] }] : []];
}

function missing(name: string, span: Span): SubmissionCheck {
  return check(name, 'none', [], [{ message: `The manuscript has no ${name.toLowerCase()}.`, span, fixes: [] }]);
}

function titleCheck({ document, venue, anchor }: Context): SubmissionCheck {
  const { title, titleSpan = anchor } = document.manuscript;
  if (title === '') return missing('Title', titleSpan);
  const [detail, problems] = measured('title', title, titleSpan, venue, venue.titleLength);
  return check('Title', detail, [venue.titleLength], problems);
}

function runningHeadCheck({ document, front: { runningHead }, venue }: Context): SubmissionCheck | undefined {
  const limit = venue.runningHead;
  if (!runningHead || !limit) return undefined;
  const [detail, problems] = measured('running head', runningHead.text, runningHead.span, venue, limit);
  const { title, abstract } = document.manuscript;
  const withHeads = (problem: Problem): Problem => {
    const heads = shorterHeads([runningHead.text, title], limit.max, new AuthorStyle({ title, abstract, known: [] }));
    return {
      ...problem,
      message: problem.message + (heads.length > 0 ? ` Shorter: ${heads.map((head) => `"${head}"`).join(', ')}.` : ''),
      fixes: heads.flatMap((head) => fix(`Use "${head}"`, () => document.setRunningHead(head))),
    };
  };
  return check('Running head', detail, [limit], problems.map(withHeads));
}

function abstractCheck({ document, front: { citations }, venue, anchor }: Context): SubmissionCheck {
  const { abstract, abstractSpan: span = anchor } = document.manuscript;
  if (abstract === '') return missing('Abstract', span);
  const text = venue.countsTex ? document.formText('arxiv').abstract : abstract;
  const [detail, problems] = measured('abstract', text, span, venue, venue.abstract);
  if (venue.noCitations && citations.length > 0) {
    const cited = citations.map((key) => `"${key}"`).join(', ');
    const message = `${says(venue, venue.noCitations, 'allows')} no citations in the abstract, which cites ${cited}.`;
    problems.push({ message, span, fixes: [] });
  }
  return check('Abstract', detail, [venue.abstract, venue.noCitations], problems);
}

async function keywordCheck(
  { document, venue, schemes }: Context,
  options: ChecklistOptions,
): Promise<SubmissionCheck> {
  const { keywords, keywordScheme } = document.manuscript;
  // A venue that the author names may not be the class's.
  const own = options.venue ? undefined : document.manuscript.rules;
  const rules = venue.keywords ? { ...own, ...venue.keywords, name: venue.title } : own;
  const found = await findings(document, { ...options, rules: rules ?? { name: venue.title } });
  const scheme = venue.terms?.scheme ?? (options.venue ? undefined : keywordScheme);
  const placeholders = found.filter(({ rule }) => rule === 'placeholder-keyword').map(({ span }) => span);
  const offList = scheme && schemes.has(scheme) ? checkTerms(document, schemes.get(scheme), placeholders) : [];
  const line = check('Keywords', String(keywords.length || 'none'), [venue.keywords, venue.terms], offList);
  return { ...line, findings: [...found, ...line.findings] };
}

/** A line for the scheme that the venue asks for, and for each that has a place in the manuscript. */
function codeChecks({ document, venue, schemes, anchor }: Context): SubmissionCheck[] {
  const names = new Set<SchemeName>([venue.codes?.scheme ?? [], document.manuscript.schemes].flat());
  return [...names]
    .filter((name) => !SCHEMES[name].termsAreKeywords && schemes.has(name))
    .flatMap((name) => {
      const { title } = SCHEMES[name];
      const rule = venue.codes?.scheme === name ? venue.codes : undefined;
      const { problems, sound } = checkCodes(document, schemes.get(name));
      if (sound === 0 && rule) {
        const message = `${says(venue, rule, 'asks for')} ${title} codes, and the manuscript has none${problems.length > 0 ? ' of its own' : ''}.`;
        problems.push({ message, span: anchor, fixes: [] });
      }
      return sound === 0 && problems.length === 0 ? [] : check(title, String(sound || 'none'), [rule], problems);
    });
}

function highlightsCheck({ front: { highlights }, venue }: Context): SubmissionCheck | undefined {
  const rule = venue.highlights;
  if (!highlights || !rule) return undefined;
  const { items, span } = highlights;
  const limit: Limit = { ...rule, max: rule.characters, unit: 'characters' };
  const problems = items.flatMap((item) => measured('highlight', item.text, item.span, venue, limit)[1]);
  if (items.length < rule.min || items.length > rule.max) {
    const message = `${says(venue, rule, 'asks for')} ${rule.min} to ${rule.max} highlights, and the manuscript has ${items.length || 'none'}.`;
    problems.unshift({ message, span, fixes: [] });
  }
  return check('Highlights', String(items.length || 'none'), [rule], problems);
}
