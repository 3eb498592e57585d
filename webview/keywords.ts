import type { FindingView } from '../src/protocol/panel';
import { type Child, el, iconButton, linkButton } from './dom';
import { post } from './host';
import { note } from './messages';
import { editRow } from './row-editor';
import { rows } from './rows';

export interface KeywordsData {
  file: string;
  keywords: string[];
  rules?: string;
  findings: FindingView[];
}

export function drawKeywords({ file, keywords, rules, findings }: KeywordsData, redraw: () => void): Child[] {
  const chip = (phrase: string): HTMLElement =>
    el(
      'li',
      { class: 'chip', 'data-key': phrase },
      el('span', {}, phrase),
      iconButton('close', { label: `Remove ${phrase}`, tooltip: 'Remove', key: 'Delete' }, () =>
        post({ type: 'remove', phrase, file }),
      ),
    );
  const finding = ({ message, fixes, alike }: FindingView): HTMLElement =>
    note(
      'info',
      alike > 0 ? `${message} And ${alike} more like it.` : message,
      fixes.map((label) => linkButton(label, () => post({ type: 'fix', message, label, file }))),
    );
  const add = (phrase: string): void => post({ type: 'add', phrases: [phrase], ticket: { file, basis: {} } });
  const own = el(
    'div',
    { class: 'own' },
    iconButton('add', { label: 'Add a keyword of your own', tooltip: 'Add a keyword of your own' }, () =>
      editRow(own, { label: 'Your own keyword', text: '', rows: 1, verb: 'Add', accept: add, close: redraw }),
    ),
  );
  return [
    el(
      'div',
      { class: 'chips' },
      keywords.length > 0
        ? rows({ class: 'present-keywords', 'aria-label': 'Present keywords' }, keywords.map(chip))
        : el('p', { class: 'detail' }, 'None yet. Click a suggestion.'),
      own,
    ),
    rules !== undefined && el('p', { class: 'detail' }, rules),
    ...findings.map(finding),
  ];
}
