import { type Child, el } from './dom';

const buttonsOf = (parent: Element): HTMLButtonElement[] => [...parent.querySelectorAll('button')];

/**
 * A list that is one tab stop, as VS Code's own lists are: the arrow keys move between its rows and their buttons,
 * and a button's `aria-keyshortcuts` presses it from anywhere in the row.
 */
export function rows(attributes: { class: string; 'aria-label': string }, items: Child[]): HTMLElement {
  const list = el('ul', attributes, ...items);
  const makeTabStop = (stop: Element | null): void => {
    for (const button of buttonsOf(list)) button.tabIndex = button === stop ? 0 : -1;
  };
  makeTabStop(list.querySelector('button'));
  list.addEventListener('focusin', ({ target }) => target instanceof HTMLButtonElement && makeTabStop(target));
  list.addEventListener('keydown', (event) => {
    const { target, key } = event;
    if (!(target instanceof HTMLButtonElement) || event.ctrlKey || event.metaKey || event.altKey) return;
    const row = target.closest('li');
    if (!row) return;
    // A Mac's delete key is Backspace.
    const name = key === 'Backspace' ? 'Delete' : key;
    const pressed = buttonsOf(row).find((button) => button.getAttribute('aria-keyshortcuts') === name);
    const next = neighbour(list, row, target, key);
    if (!pressed && !next) return;
    event.preventDefault();
    event.stopPropagation();
    if (pressed && !event.repeat) pressed.click();
    next?.focus();
  });
  return list;
}

function neighbour(list: Element, row: Element, from: HTMLButtonElement, key: string): HTMLElement | undefined {
  const all = buttonsOf(list);
  const firstOf = (other: Element | null): HTMLElement => other?.querySelector('button') ?? from;
  switch (key) {
    case 'ArrowDown':
      return firstOf(row.nextElementSibling);
    case 'ArrowUp':
      return firstOf(row.previousElementSibling);
    case 'Home':
      return firstOf(list.firstElementChild);
    case 'End':
      return firstOf(list.lastElementChild);
    case 'ArrowRight':
      return all[all.indexOf(from) + 1] ?? from;
    case 'ArrowLeft':
      return all[all.indexOf(from) - 1] ?? from;
    default:
      return undefined;
  }
}
