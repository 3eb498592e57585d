import type { Message, SuggestionView, Ticket } from '../src/protocol/panel';
import { type Child, el, icon, iconButton, linkButton, plainButton } from './dom';
import { post } from './host';
import { drawMessage } from './messages';
import { editRow } from './row-editor';
import { rows } from './rows';
import { button } from './toolkit';

export interface SuggestionsData {
  items: SuggestionView[];
  best: string[];
  ticket?: Ticket;
  messages: Message[];
}

/** The phrase whose place or reasons are on show. */
let explained: string | undefined;

export function drawSuggestions({ items, best, ticket, messages }: SuggestionsData, redraw: () => void): Child[] {
  if (explained !== undefined && !items.some(({ text }) => text === explained)) explain(undefined);
  if (!ticket) return messages.map(drawMessage);
  const verb = ticket.file === undefined ? 'Copy' : 'Add';
  const addBest = button(`${verb} the Best ${best.length}`, 'primary', () =>
    post({ type: 'add', phrases: best, ticket }),
  );
  addBest.className = 'wide';
  addBest.title = best.join(', ');
  return [
    ...messages.map(drawMessage),
    items.length > 0
      ? rows(
          { class: 'rows', 'aria-label': 'Suggested keywords' },
          items.map((item) => drawRow(item, verb, ticket, redraw)),
        )
      : el('p', { class: 'detail' }, 'Nothing more to suggest.'),
    best.length > 1 && addBest,
  ];
}

export function drawDismissed(phrases: string[]): Child[] {
  const restore = (some: string[]) => (): void => post({ type: 'restore', phrases: some });
  const row = (phrase: string): HTMLElement =>
    el(
      'li',
      { 'data-key': phrase },
      el(
        'div',
        { class: 'row' },
        plainButton(
          { class: 'choice restore', 'aria-label': `Restore ${phrase}`, title: 'Restore' },
          restore([phrase]),
          el('span', { class: 'phrase' }, phrase),
          icon('discard'),
        ),
      ),
    );
  return [
    phrases.length > 0 && rows({ class: 'rows', 'aria-label': 'Dismissed suggestions' }, phrases.map(row)),
    phrases.length > 1 && linkButton('Restore all', restore(phrases)),
  ];
}

function explain(suggestion: SuggestionView | undefined): void {
  explained = suggestion?.text;
  post({ type: 'show', phrase: suggestion?.present ? suggestion.text : undefined });
}

function drawRow(suggestion: SuggestionView, verb: string, ticket: Ticket, redraw: () => void): HTMLElement {
  const { text, present, strength } = suggestion;
  const mark = present ? 'in text' : 'new';
  const isExplained = explained === text;
  const add = (phrase: string): void => post({ type: 'add', phrases: [phrase], ticket });
  const question = present ? 'Show where it occurs' : 'Show what speaks for it';
  const show = iconButton('eye', { label: `Show ${text}`, tooltip: question }, () => {
    explain(isExplained ? undefined : suggestion);
    redraw();
  });
  show.setAttribute('aria-expanded', String(isExplained));
  const row = el(
    'li',
    { 'data-key': text },
    el(
      'div',
      { class: 'row' },
      plainButton(
        {
          class: 'choice',
          'aria-label': `${verb} ${text}, ${mark}, ${strength}`,
          title: `${verb} “${text}”, a ${strength} suggestion`,
        },
        () => add(text),
        el('span', { class: `strength ${strength}` }, el('span', {}), el('span', {}), el('span', {})),
        icon(verb.toLowerCase()),
        el('span', { class: 'phrase' }, text),
        ' ',
        el('span', { class: present ? 'mark' : 'mark new' }, mark),
      ),
      el(
        'div',
        { class: 'actions' },
        show,
        iconButton('edit', { label: `Edit ${text}`, tooltip: 'Edit first', key: 'F2' }, () =>
          editRow(row, { label: 'Keyword', text, rows: 1, verb, accept: add, close: redraw }),
        ),
        iconButton('close', { label: `Dismiss ${text}`, tooltip: 'Dismiss', key: 'Delete' }, () =>
          post({ type: 'dismiss', phrase: text }),
        ),
      ),
    ),
    isExplained && drawExplanation(suggestion),
  );
  return row;
}

function drawExplanation(suggestion: SuggestionView): HTMLElement {
  const { excerpt, reasons, present } = suggestion;
  return el(
    'div',
    { class: 'explanation' },
    excerpt && el('p', {}, excerpt.before, el('mark', {}, excerpt.match), excerpt.after),
    !present && el('p', {}, 'Not in the title or abstract.'),
    el('p', { class: 'detail' }, [...reasons, chanceOf(suggestion)].join(' ')),
  );
}

function chanceOf({ score }: SuggestionView): string {
  return `Estimated chance that an author lists it: ${score < 0.01 ? 'under 1' : Math.round(score * 100)}%.`;
}
