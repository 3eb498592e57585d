import type { Message, Ticket, TitleView } from '../src/protocol/panel';
import { type Child, counted, el, iconButton, plainButton } from './dom';
import { post } from './host';
import { drawMessage } from './messages';
import { editRow } from './row-editor';
import { rows } from './rows';

export interface TitlesData {
  present?: TitleView;
  keywordCount: number;
  items: TitleView[];
  ticket?: Ticket;
  messages: Message[];
}

export function drawTitles(
  { present, keywordCount, items, ticket, messages }: TitlesData,
  redraw: () => void,
): Child[] {
  const coverage = ({ covers }: TitleView): string | undefined =>
    keywordCount === 0 ? undefined : covers.length === 0 ? 'Covers no keyword' : `Covers ${covers.join(', ')}`;
  const body = (title: TitleView): Child[] => [
    el('span', { class: 'title-text' }, title.text),
    el('span', { class: 'detail' }, lengthOf(title.text)),
    keywordCount > 0 && el('span', { class: 'detail' }, coverage(title)),
  ];

  function row(title: TitleView, forTicket: Ticket): HTMLElement {
    const { text } = title;
    const verb = forTicket.file === undefined ? 'Copy' : 'Use';
    const use = (chosen: string): void => post({ type: 'setTitle', title: chosen, ticket: forTicket });
    const item = el(
      'li',
      { 'data-key': text },
      el(
        'div',
        { class: 'row' },
        plainButton(
          { class: 'choice title', title: `${verb} this title` },
          () => use(text),
          el('span', { class: 'for-screen-readers' }, `${verb} title: `),
          ...body(title),
        ),
        el(
          'div',
          { class: 'actions' },
          iconButton('edit', { label: `Edit ${text}`, tooltip: 'Edit first', key: 'F2' }, () =>
            editRow(item, { label: 'Title', text, rows: 3, verb, describe: lengthOf, accept: use, close: redraw }),
          ),
        ),
      ),
    );
    return item;
  }

  return [
    present &&
      el('div', { class: 'title present' }, el('span', { class: 'caption' }, 'Present title'), ...body(present)),
    ...messages.map(drawMessage),
    ticket &&
      (items.length > 0
        ? rows(
            { class: 'rows', 'aria-label': 'Suggested titles' },
            items.map((title) => row(title, ticket)),
          )
        : el('p', { class: 'detail' }, 'No title could be drawn from this abstract.')),
  ];
}

function lengthOf(title: string): string {
  return `${counted(title.match(/\S+/g)?.length ?? 0, 'word')}, ${counted([...title].length, 'character')}`;
}
