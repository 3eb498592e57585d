import type { Message, PanelState } from '../src/protocol/panel';
import { type Child, el, icon, linkButton } from './dom';
import { post } from './host';
import { button } from './toolkit';

const ICONS = { info: 'info', warning: 'warning', failure: 'error' };

export function note(severity: Message['severity'], text: string, links: Child[] = []): HTMLElement {
  return el(
    'div',
    { class: `note ${severity}` },
    icon(ICONS[severity]),
    el('div', {}, el('p', {}, text), links.length > 0 && el('p', { class: 'links' }, ...links)),
  );
}

export function drawMessage({ severity, text }: Message): HTMLElement {
  const waysOut = [
    linkButton('Show log', () => post({ type: 'command', command: 'showLog' })),
    linkButton('Restart', () => post({ type: 'command', command: 'restart' })),
  ];
  return note(severity, text, severity === 'failure' ? waysOut : []);
}

export function drawHeader({ subject, message }: Pick<PanelState, 'subject' | 'message'>): Child[] {
  if (!subject) {
    return [
      el(
        'div',
        { class: 'welcome' },
        el('p', {}, 'Open a LaTeX or Markdown manuscript to see the keywords that it lacks, and better titles.'),
        button('Open the Example', 'primary', () => post({ type: 'command', command: 'openExample' })),
        el('p', {}, 'Writing elsewhere? Select an abstract in any file and run “Complete Keyphrases”.'),
      ),
    ];
  }
  const isSelection = subject.file === undefined;
  return [
    el(
      'p',
      { class: 'subject' },
      icon(isSelection ? 'selection' : 'file'),
      el('span', { class: 'name' }, isSelection ? `Selection in ${subject.name}` : subject.name),
      isSelection &&
        linkButton('Close', () => post({ type: 'leaveSelection' }), { 'aria-label': 'Close the selection' }),
    ),
    message && drawMessage(message),
  ];
}
