import type { Basis } from './worker';

/** The panel hands this back with a choice, so that a choice made on outdated text can be refused. */
export interface Ticket {
  /** The manuscript's open file. A selection has none, and its suggestions are copied. */
  file?: string;
  basis: Basis;
}

export type Strength = 'strong' | 'fair' | 'weak';

export interface SuggestionView {
  text: string;
  score: number;
  strength: Strength;
  present: boolean;
  /** The words around its first occurrence. */
  excerpt?: { before: string; match: string; after: string };
  /** What speaks for it, in whole sentences. */
  reasons: string[];
}

export interface TitleView {
  text: string;
  /** The listed keywords that occur in it. */
  covers: string[];
}

export interface Message {
  text: string;
  /** A failure comes with the ways out: the log and a restart. */
  severity: 'info' | 'warning' | 'failure';
}

export interface Results<Item> {
  items: Item[];
  /** Newer ones are on their way. */
  busy: boolean;
  ticket?: Ticket;
  messages: Message[];
}

export interface FindingView {
  message: string;
  fixes: string[];
  /** How many more findings of its kind share one of its fixes. They are not listed. */
  alike: number;
}

export interface PanelState {
  /** None until a manuscript is open. */
  subject?: { name: string; file?: string };
  /** Why there is nothing to show. */
  message?: Message;
  /** None until the subject has been read. */
  paper?: {
    keywords: string[];
    /** What the class says about the list. */
    rules?: string;
    title?: TitleView;
    hasAbstract: boolean;
  };
  findings: FindingView[];
  suggestions: Results<SuggestionView>;
  /** The few that one click adds. */
  best: string[];
  dismissed: string[];
  titles: Results<TitleView>;
}

export type Section = 'suggestions' | 'titles';

export type ToPanel =
  | { type: 'state'; state: PanelState }
  | { type: 'focus'; section: Section }
  /** What a choice did, for a screen reader. */
  | { type: 'announce'; text: string };

export type Copyable = 'commas' | 'semicolons' | 'lines' | 'title' | 'abstract';

export type PanelCommand = 'openExample' | 'showLog' | 'restart';

export type FromPanel =
  | { type: 'ready' }
  | { type: 'add'; phrases: string[]; ticket: Ticket }
  | { type: 'setTitle'; title: string; ticket: Ticket }
  | { type: 'remove'; phrase: string; file: string }
  | { type: 'fix'; message: string; label: string; file: string }
  | { type: 'show'; phrase?: string }
  | { type: 'dismiss'; phrase: string }
  | { type: 'restore'; phrases: string[] }
  | { type: 'copy'; what: Copyable }
  | { type: 'undo' }
  | { type: 'leaveSelection' }
  | { type: 'command'; command: PanelCommand };
