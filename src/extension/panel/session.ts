import { InputError, messageOf } from '../../core/errors';
import { fingerprint } from '../../protocol/fingerprint';
import type { Copyable, FindingView, Message, PanelState, Results } from '../../protocol/panel';
import type { PlacedFinding, Reading, Vocabulary } from '../../protocol/worker';
import { type Caller, isCancellation } from '../child/supervisor';
import type { Dismissals } from '../dismissals';
import { bestFew, type SuggestionSource } from '../suggestions';
import { findingViews, rulesInWords, suggestionView, titleView } from './views';

/** An open file of a manuscript, or selected text that stands for an abstract. */
export type Subject = { name: string; file: string } | { name: string; file?: undefined; selection: string };

export interface SessionServices {
  read(file: string): Promise<Reading>;
  findingsOf(root: string): PlacedFinding[];
  vocabularyFor(file: string | undefined): Vocabulary | undefined;
  suggestions: SuggestionSource;
  models: Caller;
  dismissals: Dismissals;
  publish(state: PanelState): void;
}

const SEPARATORS = { commas: ', ', semicolons: '; ', lines: '\n' };
const NO_RESULTS: Results<never> = { items: [], busy: false, messages: [] };
const NO_SUGGESTIONS = { suggestions: NO_RESULTS, best: [], titles: NO_RESULTS };
const BLANK: PanelState = { ...NO_SUGGESTIONS, findings: [], dismissed: [] };

/** What the panel shows. It asks only for what has changed, and cancels what has gone stale. */
export class Session {
  state = BLANK;
  subject?: Subject;
  reading?: Reading;
  private refreshes = 0;
  private suggesting?: { key: string; controller: AbortController };
  private titling?: { key: string; controller: AbortController };

  constructor(private readonly services: SessionServices) {}

  get hasFailed(): boolean {
    const { message, suggestions, titles } = this.state;
    return [message, ...suggestions.messages, ...titles.messages].some((shown) => shown && shown.severity !== 'info');
  }

  /** What is shown stays while another file of the same manuscript is read. */
  follow(subject: Subject | undefined): void {
    this.subject = subject;
    this.refreshes++;
    if (!subject) this.clear();
  }

  async refresh(): Promise<void> {
    const { subject } = this;
    if (!subject) return;
    const turn = ++this.refreshes;
    if (!this.reading && !this.state.message) this.update({ subject: { name: subject.name, file: subject.file } });
    try {
      const reading = subject.file === undefined ? readingOf(subject) : await this.services.read(subject.file);
      if (turn === this.refreshes) await this.show(subject, reading);
    } catch (error) {
      if (turn === this.refreshes && !isCancellation(error)) this.clear(messageFor(error));
    }
  }

  /** Stops the work under way. The next refresh asks for everything again. */
  cancel(): void {
    this.refreshes++;
    this.suggesting?.controller.abort();
    this.titling?.controller.abort();
    this.suggesting = this.titling = undefined;
  }

  async dismiss(phrase: string): Promise<void> {
    if (this.reading) this.services.dismissals.dismiss(this.reading.root, phrase);
    await this.refresh();
  }

  async restore(phrases: readonly string[]): Promise<void> {
    if (this.reading) this.services.dismissals.restore(this.reading.root, phrases);
    await this.refresh();
  }

  /** A selection has no list of its own, so its best suggestions stand in. */
  textToCopy(what: Copyable): string {
    if (!this.reading) return '';
    if (what === 'title' || what === 'abstract') return this.reading[what];
    return (this.subject?.file === undefined ? this.state.best : this.reading.keywords).join(SEPARATORS[what]);
  }

  showFindings(): void {
    if (this.reading) this.update({ findings: this.findingsOf(this.reading) });
  }

  private findingsOf({ root }: Reading): FindingView[] {
    return findingViews(this.services.findingsOf(root));
  }

  private update(change: Partial<PanelState>): void {
    this.state = { ...this.state, ...change };
    this.services.publish(this.state);
  }

  private clear(message?: Message): void {
    this.cancel();
    this.reading = undefined;
    const subject = this.subject && { name: this.subject.name, file: this.subject.file };
    this.update({ ...BLANK, paper: undefined, subject, message });
  }

  private async show({ name, file }: Subject, reading: Reading): Promise<void> {
    const { root, title, keywords, rules, paper } = reading;
    const hasAbstract = file === undefined || reading.places.abstract !== undefined || reading.abstract !== '';
    if (root !== this.reading?.root || !hasAbstract) {
      this.cancel();
      this.state = BLANK;
    }
    this.reading = reading;
    const dismissed = this.services.dismissals.of(root);
    this.update({
      subject: { name, file },
      message: hasAbstract ? undefined : { severity: 'info', text: noAbstract(name, reading) },
      paper: {
        keywords,
        hasAbstract: reading.abstract !== '',
        rules: rules && rulesInWords(rules),
        title: title ? titleView(title, keywords) : undefined,
      },
      findings: this.findingsOf(reading),
      dismissed,
    });
    if (!hasAbstract) return;

    const vocabulary = this.services.vocabularyFor(file);
    const key = JSON.stringify([file, title, reading.abstract, paper]);
    if (key !== this.titling?.key) {
      this.titling?.controller.abort();
      this.titling = undefined;
    }
    const suggestingKey = JSON.stringify([key, vocabulary, dismissed, rules]);
    if (suggestingKey === this.suggesting?.key) return;
    this.suggesting?.controller.abort();
    this.suggesting = { key: suggestingKey, controller: new AbortController() };
    const isUsable = await this.suggest(file, reading, vocabulary, this.suggesting.controller.signal);
    if (!isUsable || this.titling) return;
    this.titling = { key, controller: new AbortController() };
    await this.suggestTitles(file, reading, this.titling.controller.signal);
  }

  private async suggest(
    file: string | undefined,
    { root, paper, abstract, keywords, rules }: Reading,
    vocabulary: Vocabulary | undefined,
    signal: AbortSignal,
  ): Promise<boolean> {
    const { suggestions, titles } = this.state;
    this.update({
      suggestions: { ...suggestions, busy: true },
      titles: { ...titles, busy: titles.busy || !this.titling },
    });
    const withNone = (message: Message): false => {
      this.titling?.controller.abort();
      this.titling = undefined;
      this.update({ ...NO_SUGGESTIONS, suggestions: { ...NO_RESULTS, messages: [message] } });
      return false;
    };
    try {
      const { problem, keyphrases, notices } = await this.services.suggestions.get(root, paper, vocabulary, signal);
      if (signal.aborted) return false;
      if (problem) return withNone({ severity: 'info', text: problem });
      this.update({
        best: bestFew(keyphrases, keywords.length, rules),
        suggestions: {
          items: keyphrases.map((phrase) => suggestionView(phrase, paper)),
          busy: false,
          ticket: { file, basis: { abstract: fingerprint(abstract) } },
          messages: notices.map((text) => ({ severity: 'info', text })),
        },
      });
      return true;
    } catch (error) {
      return !signal.aborted && withNone(messageFor(error));
    }
  }

  private async suggestTitles(file: string | undefined, reading: Reading, signal: AbortSignal): Promise<void> {
    const { paper, title, abstract, keywords } = reading;
    try {
      const titles = await this.services.models.call('titles', { paper }, signal);
      if (signal.aborted) return;
      const ticket = { file, basis: { abstract: fingerprint(abstract), title } };
      this.update({ titles: { ...NO_RESULTS, items: titles.map(({ text }) => titleView(text, keywords)), ticket } });
    } catch (error) {
      if (!signal.aborted) this.update({ titles: { ...NO_RESULTS, messages: [messageFor(error)] } });
    }
  }
}

function messageFor(error: unknown): Message {
  return { text: messageOf(error), severity: error instanceof InputError ? 'warning' : 'failure' };
}

function noAbstract(name: string, { abstractLookedFor }: Reading): string {
  const places = abstractLookedFor.replace(/\.$/, '');
  return `No abstract was found in ${name}. Looked for ${places}. Add one, or select its text and run “Complete Keyphrases”.`;
}

function readingOf({ selection }: { selection: string }): Reading {
  const abstract = selection.replace(/\s+/g, ' ').trim();
  return {
    root: `selection:${fingerprint(abstract)}`,
    files: [],
    title: '',
    abstract,
    keywords: [],
    paper: { title: '', abstract, known: [] },
    places: {},
    abstractLookedFor: '',
    findings: [],
  };
}
