import type { PanelState, Section, ToPanel } from '../src/protocol/panel';
import { drawCopy } from './copy';
import { counted, el, icon } from './dom';
import { post } from './host';
import { drawKeywords } from './keywords';
import { drawHeader } from './messages';
import { Region } from './region';
import './style.css';
import { drawDismissed, drawSuggestions } from './suggestions';
import { drawTitles } from './titles';

const header = new Region(drawHeader);
const keywords = new Region(drawKeywords);
const suggestions = new Region(drawSuggestions);
const dismissed = new Region(drawDismissed);
const titles = new Region(drawTitles);
const copy = new Region(drawCopy);

const keywordCount = el('span', { class: 'count' });
const dismissedSummary = el('span', {});
const dismissedBox = el('details', {}, el('summary', {}, icon('chevron-right'), dismissedSummary), dismissed.element);
const announcements = el('p', { class: 'for-screen-readers', role: 'status' });
const sections = {
  keywords: section('keywords', ['Keywords ', keywordCount], keywords.element),
  suggestions: section('suggestions', ['Suggestions'], suggestions.element, dismissedBox),
  titles: section('titles', ['Titles'], titles.element),
  copy: section('copy', ['Copy for a form'], copy.element),
};

let shown: PanelState | undefined;
/** Gets the keyboard once it has something to choose from. */
let wanted: Section | undefined;

function section(id: string, heading: (Node | string)[], ...content: Node[]): HTMLElement {
  const working = el('span', { class: 'working' }, icon('loading codicon-modifier-spin'), 'Working…');
  const title = el('h2', { id: `${id}-heading`, tabindex: '-1' }, ...heading);
  const attributes = { id, 'aria-labelledby': title.id, hidden: '' };
  return el('section', attributes, el('div', { class: 'heading' }, title, working), ...content);
}

function draw(state: PanelState): void {
  const { subject, message, paper, findings, best } = state;
  const file = subject?.file;
  const listed = paper?.keywords ?? [];
  const { busy: isSuggesting, ...suggested } = state.suggestions;
  const { busy: isTitling, ...titled } = state.titles;

  header.show({ subject, message });
  keywords.show({ file: file ?? '', keywords: listed, rules: paper?.rules, findings });
  // Until the new ranking comes, the old one still holds what has just been chosen.
  suggestions.show({ ...suggested, items: suggested.items.filter(({ text }) => !listed.includes(text)), best });
  dismissed.show(state.dismissed);
  const otherTitles = titled.items.filter(({ text }) => text !== paper?.title?.text);
  titles.show({ ...titled, items: otherTitles, present: paper?.title, keywordCount: listed.length });
  const list = file === undefined ? best.length > 1 && `The best ${best.length}` : listed.length > 0 && 'Keywords';
  copy.show({ list: list || undefined, hasTitle: !!paper?.title, hasAbstract: !!paper?.hasAbstract });
  if (JSON.stringify(subject) !== JSON.stringify(shown?.subject)) {
    // Ends any editing, which was meant for the other subject.
    for (const region of [keywords, suggestions, titles]) region.redraw();
    dismissedBox.open = false;
  }

  keywordCount.textContent = String(listed.length);
  dismissedSummary.textContent = `${state.dismissed.length} dismissed`;
  if (state.dismissed.length === 0 && dismissedBox.contains(document.activeElement)) focusFirst('suggestions');
  dismissedBox.hidden = state.dismissed.length === 0;
  sections.keywords.hidden = !paper || file === undefined || (!!message && listed.length === 0);
  sections.suggestions.hidden = !subject || !!message;
  sections.titles.hidden = !isTitling && !titled.ticket && titled.messages.length === 0;
  sections.copy.hidden = !paper?.hasAbstract && listed.length === 0;
  sections.suggestions.setAttribute('aria-busy', String(isSuggesting || !paper));
  sections.titles.setAttribute('aria-busy', String(isTitling));

  if (shown) announceNews(shown, state);
  shown = state;
  focusWanted();
}

function announceNews(before: PanelState, now: PanelState): void {
  const messagesOf = (state: PanelState): string =>
    [state.message ?? [], state.suggestions.messages, state.titles.messages]
      .flat()
      .map(({ text }) => text)
      .join(' ');
  const arrived = (name: Section): boolean => before[name].items.length === 0 && now[name].items.length > 0;
  if (messagesOf(now) && messagesOf(now) !== messagesOf(before)) announce(messagesOf(now));
  else if (arrived('suggestions')) announce(`${counted(now.suggestions.items.length, 'keyword')} suggested.`);
  else if (arrived('titles')) announce(`${counted(now.titles.items.length, 'title')} suggested.`);
}

function announce(text: string): void {
  announcements.textContent = text;
}

function focusFirst(name: Section): void {
  const first = sections[name].querySelector<HTMLElement>(':scope > div .choice');
  (first ?? sections[name].querySelector('h2'))?.focus();
}

function focusWanted(): void {
  if (!wanted || !shown?.paper || sections[wanted].hidden) return;
  if (wanted === 'titles') sections.titles.scrollIntoView();
  if (shown[wanted].busy) return;
  if (document.hasFocus()) focusFirst(wanted);
  wanted = undefined;
}

window.addEventListener('message', ({ data }: MessageEvent<ToPanel>) => {
  if (data.type === 'state') draw(data.state);
  else if (data.type === 'announce') announce(data.text);
  else if (data.type === 'focus') {
    wanted = data.section;
    focusWanted();
  }
});

for (const type of ['keydown', 'pointerdown', 'wheel'])
  document.addEventListener(type, () => (wanted = undefined), true);

document.addEventListener('keydown', (event) => {
  const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key.toLowerCase() === 'z';
  if (!isUndo || (event.target as Element).closest('.editing')) return;
  event.preventDefault();
  event.stopPropagation();
  post({ type: 'undo' });
});

const name = el('h1', { class: 'for-screen-readers' }, 'Keyphrases');
document.body.append(el('main', {}, name, header.element, ...Object.values(sections), announcements));
post({ type: 'ready' });
