import type { FindingView } from '../src/protocol/panel';
import { type Child, el, iconButton, linkButton } from './dom';
import { post } from './host';
import { note } from './messages';
import { rows } from './rows';

export interface KeywordsData {
  file: string;
  keywords: string[];
  rules?: string;
  findings: FindingView[];
}

export function drawKeywords({ file, keywords, rules, findings }: KeywordsData): Child[] {
  const chip = (phrase: string): HTMLElement =>
    el(
      'li',
      { class: 'chip', 'data-key': phrase },
      el('span', {}, phrase),
      iconButton('close', { label: `Remove ${phrase}`, tooltip: 'Remove', key: 'Delete' }, () =>
        post({ type: 'remove', phrase, file }),
      ),
    );
  const finding = ({ message, fixes }: FindingView): HTMLElement =>
    note(
      'info',
      message,
      fixes.map((label) => linkButton(label, () => post({ type: 'fix', message, label, file }))),
    );
  return [
    keywords.length > 0
      ? rows({ class: 'chips', 'aria-label': 'Present keywords' }, keywords.map(chip))
      : el('p', { class: 'detail' }, 'None yet. Click a suggestion to add it.'),
    rules !== undefined && el('p', { class: 'detail' }, rules),
    ...findings.map(finding),
  ];
}
