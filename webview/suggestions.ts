import type { Message } from '../src/protocol/panel';
import type { KeyphrasesView, SuggestionView } from '../src/protocol/requests';
import { type Child, counted, el, icon, linkButton, plainButton } from './dom';
import { Fold } from './fold';
import { act } from './host';
import { drawNotes, notesSummary } from './keyword-notes';
import { drawMessage } from './messages';
import { announcer, choose, type Part, section, showSection } from './part';
import { Query } from './query';
import { Region } from './region';
import { rows } from './rows';
import { drawRow, keepOnly, type RowContext } from './suggestion-row';
import { button } from './toolkit';

interface ListData {
  view?: Pick<KeyphrasesView, 'items' | 'basis'>;
  verb: RowContext['verb'];
}

const NOTHING_TO_ADD = 'Nothing is worth adding.';

export const keyphrases = new Query('keyphrases');
const region = new Region(drawSuggestions);
const more = new Fold(new Region((data: ListData) => [drawList(data, 'Weaker suggestions')]));
const notes = new Fold(new Region(drawNotes));
const dismissals = new Fold(new Region(drawDismissed));
const folds = [more, notes, dismissals].map((fold) => fold.element);
const element = section('suggestions', ['Suggestions'], region.element, ...folds);

let hadResult = false;

export const suggestionsPart: Part = {
  element,
  show(state) {
    const { subject, overview, dismissed } = state;
    const params = subject && overview && !overview.problem ? { subject } : undefined;
    keyphrases.update(state, params, [overview?.keyphrasesKey, dismissed]);
    const { result, failure, busy } = keyphrases;
    const { keywords = [], isEditable = false } = overview ?? {};
    // Until the new ranking comes, the old one still holds what has just been chosen.
    const gone = [...keywords, ...dismissed];
    const left = (items: SuggestionView[] = []): SuggestionView[] =>
      items.filter(({ text, variants }) => !gone.includes(text) && !variants.some((one) => keywords.includes(one)));
    const [items, weaker] = [left(result?.items), left(result?.more)];
    const listed = result?.notes.filter(({ keyword }) => keywords.includes(keyword)) ?? [];
    const notices = overview?.problem ? [overview.problem] : (result?.notices ?? []);
    const verb = isEditable ? 'Add' : 'Copy';
    keepOnly([...items, ...weaker]);
    region.show({
      view: result && { items, basis: result.basis },
      verb,
      best: result?.best ?? [],
      // An old list that has only been used up says nothing of the next.
      isUsedUp: busy && items.length === 0 && (result?.items.length ?? 0) > 0,
      messages: failure ? [failure] : notices.map((text) => ({ severity: 'info', text })),
    });
    more.show(weaker.length > 0 && `${weaker.length} more`, {
      view: result && { items: weaker, basis: result.basis },
      verb,
    });
    notes.show(listed.length > 0 && notesSummary(listed), { notes: listed, basis: result?.basis, isEditable });
    dismissals.show(dismissed.length > 0 && `${dismissed.length} dismissed`, dismissed);
    if (!result) for (const fold of folds) fold.open = false;
    if (result && !hadResult)
      announcer.say(items.length > 0 ? `${counted(items.length, 'keyword')} suggested.` : NOTHING_TO_ADD);
    hadResult = result !== undefined;
    showSection(element, { hidden: !subject || !!state.message, busy: busy || !overview });
  },
};

/** One row at a time is explained, in whichever list. */
function redraw(): void {
  region.redraw();
  more.region.redraw();
}

function drawList({ view, verb }: ListData, label: string): Child {
  if (!view?.items.length) return false;
  const items = view.items.map((item) => drawRow(item, { verb, basis: view.basis, redraw }));
  return rows({ class: 'rows', 'aria-label': label }, items);
}

function drawSuggestions(data: ListData & { best: string[]; isUsedUp: boolean; messages: Message[] }): Child[] {
  const { view, verb, best, isUsedUp, messages } = data;
  if (!view || isUsedUp) return messages.map(drawMessage);
  const addBest = button(`${verb} the Best ${best.length}`, 'primary', () =>
    choose({ kind: 'add', phrases: best }, 'Added', best.join(', '), view.basis),
  );
  addBest.className = 'wide';
  addBest.title = best.join(', ');
  return [
    ...messages.map(drawMessage),
    drawList(data, 'Suggested keywords') || el('p', { class: 'detail' }, NOTHING_TO_ADD),
    best.length > 1 && addBest,
  ];
}

function drawDismissed(phrases: string[]): Child[] {
  const restore = (some: string[]) => () => act({ type: 'restore', phrases: some });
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
