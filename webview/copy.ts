import type { Copyable } from '../src/protocol/panel';
import { type Child, el, icon, plainButton } from './dom';
import { post } from './host';

const CONFIRMATION_MS = 1500;

export interface CopyData {
  /** What the list is called, where there is one. */
  list?: string;
  hasTitle: boolean;
  hasAbstract: boolean;
}

export function drawCopy({ list, hasTitle, hasAbstract }: CopyData): Child[] {
  return [
    list !== undefined &&
      group(list, [
        copyButton('commas', 'Commas', `${list} with commas`),
        copyButton('semicolons', 'Semicolons', `${list} with semicolons`),
        copyButton('lines', 'Lines', `${list} as lines`),
      ]),
    (hasTitle || hasAbstract) &&
      group('Plain text', [
        hasTitle && copyButton('title', 'Title', 'Title'),
        hasAbstract && copyButton('abstract', 'Abstract', 'Abstract'),
      ]),
  ];
}

function group(caption: string, buttons: Child[]): HTMLElement {
  return el('div', { class: 'copy' }, el('p', { class: 'detail' }, caption), el('p', { class: 'links' }, ...buttons));
}

function copyButton(what: Copyable, text: string, name: string): HTMLElement {
  const symbol = icon('copy');
  const copy = (): void => {
    post({ type: 'copy', what });
    symbol.classList.replace('codicon-copy', 'codicon-check');
    setTimeout(() => symbol.classList.replace('codicon-check', 'codicon-copy'), CONFIRMATION_MS);
  };
  return plainButton({ class: 'link', 'aria-label': `Copy ${name.toLowerCase()}` }, copy, symbol, text);
}
