import { ARXIV_CHARACTERS } from '../src/core/submission';
import { withCommas } from '../src/core/with-commas';
import type { Message } from '../src/protocol/panel';
import type { CheckView, SubmissionView } from '../src/protocol/submission';
import { copyButton, copyGroup } from './copy';
import { type Child, el, icon } from './dom';
import { drawFinding, drawMessage } from './messages';
import { choose, paperKeyOf, type Part, redrawPage, showSection } from './part';
import { Query } from './query';
import { Region } from './region';
import { subjectsFold } from './subjects';

interface ChecklistData {
  view?: SubmissionView;
  /** The venue that the author has chosen. */
  venue?: string;
  isEditable: boolean;
  failure?: Message;
}

const submission = new Query('submission');
const region = new Region(drawChecklist);
const picker = el('select', { 'aria-label': 'Venue' });
const heading = el('h2', { id: 'submission-heading' }, 'Ready to submit');
const verdict = el('span', { class: 'detail verdict' });
const fold = el(
  'details',
  { class: 'submission' },
  el('summary', { class: 'heading' }, icon('chevron-right'), heading, verdict),
  el('div', { class: 'scheme-controls' }, picker),
  region.element,
);
const element = el('section', { id: 'submission', 'aria-labelledby': heading.id, hidden: '' });

/** The venue that the author has chosen for each paper. */
const venues = new Map<string | undefined, string | undefined>();
let paper: string | undefined;

picker.addEventListener('change', () => {
  venues.set(paper, picker.value || undefined);
  redrawPage();
});

export const submissionPart: Part = {
  element,
  show(state) {
    const { subject, overview } = state;
    const isWanted = subject !== undefined && subject.selection === undefined && overview !== undefined;
    paper = paperKeyOf(state);
    const venue = venues.get(paper);
    submission.update(state, isWanted ? { subject, venue } : undefined, [overview?.revision, venue]);
    const { result: view, failure, busy } = submission;
    region.show({ view, venue, isEditable: overview?.isEditable ?? false, failure });
    if (view && !busy) showVerdict(view);
    // Where the class implies no venue, the checklist takes no line of its own.
    const home = view?.isImplied ? element : subjectsFold;
    if (view && fold.parentElement !== home) home.append(fold);
    fold.hidden = !view && !failure;
    showSection(element, { hidden: !view?.isImplied });
  },
};

function showVerdict({ venue, venues: known, isImplied, checks }: SubmissionView): void {
  const options = isImplied ? known : [{ name: '', title: 'Any venue' }, ...known];
  if (options.length !== picker.length) {
    picker.replaceChildren(...options.map(({ name, title }) => el('option', { value: name }, title)));
  }
  picker.value = venue ?? '';
  const open = checks.filter(({ isMet }) => !isMet).length;
  const title = known.find(({ name }) => name === venue)?.title;
  verdict.textContent = [title, open === 0 ? 'all met' : `${open} to do`].filter(Boolean).join(': ');
}

function drawChecklist({ view, venue, isEditable, failure }: ChecklistData): Child[] {
  if (!view) return [failure && drawMessage(failure)];
  const fix = (message: string, label: string): Promise<boolean> =>
    choose({ kind: 'submissionFix', venue, message, label }, 'Done:', label);
  const line = ({ name, detail, sources, isMet, findings }: CheckView): HTMLElement =>
    el(
      'li',
      { 'data-key': name, class: isMet ? 'met' : 'open' },
      el(
        'p',
        { class: 'check' },
        icon(isMet ? 'pass' : 'warning'),
        el('span', { class: 'for-screen-readers' }, isMet ? 'Met: ' : 'To do: '),
        el('span', {}, name),
        el('span', { class: 'detail' }, detail + (isMet || findings.length > 0 ? '' : ', see the findings above')),
      ),
      ...findings.map((finding) => drawFinding(finding, isEditable ? fix : undefined)),
      !isMet && sources.length > 0 && el('p', { class: 'detail' }, `From ${sources.join('; ')}.`),
    );
  const count = `${withCommas(view.arxivCharacters)} of ${withCommas(ARXIV_CHARACTERS)} characters`;
  return [
    el('ul', { class: 'checks', 'aria-label': 'Checklist' }, ...view.checks.map(line)),
    view.hasCodes && copyGroup('For the form', [copyButton('codes', 'Codes', 'Codes')]),
    view.arxivCharacters > 0 &&
      copyGroup(`For arXiv, ${count}`, [
        copyButton('arxivTitle', 'Title', 'arXiv title'),
        copyButton('arxivAbstract', 'Abstract', 'arXiv abstract'),
      ]),
  ];
}
