/** UTF-16 offsets into the text that the `FileSource` gave for `file`, an absolute path. */
export interface Span {
  file: string;
  start: number;
  end: number;
}

export interface TextEdit extends Span {
  text: string;
}

/** Edits that do not overlap, with offsets into the texts as they were read. */
export interface EditPlan {
  edits: TextEdit[];
  /** Lines for the author, such as a skipped duplicate or a generated file. */
  notices: string[];
}

/** File access is passed in, so that the editor can give its unsaved buffers. */
export interface FileSource {
  /** Undefined where there is no such file. Throws `InputError` for one that cannot be used. */
  read(path: string): string | undefined;
  /** The names in a folder; none where it cannot be listed. */
  list(folder: string): string[];
}

export interface KeywordItem {
  text: string;
  span: Span;
}

export interface KeywordList {
  /** Where items are typed: inside the braces, the environment or the YAML value. */
  span: Span;
  items: KeywordItem[];
}

/** A finding about the manuscript, with the edits that repair it. */
export interface Finding {
  /** The name by which a setting turns it off. */
  rule: string;
  message: string;
  span: Span;
  fixes: { label: string; plan: EditPlan }[];
}

/** Plain data, so that it can cross a process boundary. */
export interface Manuscript {
  format: 'latex' | 'markdown';
  root: string;
  title: string;
  abstract: string;
  keywords: string[];
  /** The title and abstract for the models: without URLs, maths markup and the like. */
  prose: { title: string; abstract: string };
  titleSpan?: Span;
  abstractSpan?: Span;
  list?: KeywordList;
  /** Where an abstract was looked for, in words for the author. */
  abstractLookedFor: string;
}

/** A manuscript as it was read. Its methods return edits and throw `InputError` where they refuse. */
export interface ManuscriptDocument {
  manuscript: Manuscript;
  /** The text of every file that was read, by path. */
  sources: ReadonlyMap<string, string>;
  add(phrases: readonly string[]): EditPlan;
  remove(phrases: readonly string[]): EditPlan;
  /** Writes `phrase` in the place of the listed `keyword`. */
  replace(keyword: string, phrase: string): EditPlan;
  setTitle(title: string): EditPlan;
}
