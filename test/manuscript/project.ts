import { basename, dirname, relative, resolve } from 'node:path';
import { applyEdits, editsByFile } from '../../src/core/edits';
import type { EditPlan, ManuscriptDocument } from '../../src/core/manuscript';
import { openManuscript } from '../../src/manuscript';

export type Files = Record<string, string>;

const FOLDER = resolve('/papers/tides');

/** Files in memory. The first is the one that is open. */
export class Project {
  constructor(readonly files: Files) {}

  get document(): ManuscriptDocument {
    const paths = Object.keys(this.files).map(pathOf);
    return openManuscript(paths[0], {
      read: (path) => this.files[nameOf(path)],
      list: (folder) => paths.filter((path) => dirname(path) === folder).map((path) => basename(path)),
    });
  }

  get fields(): { title: string; abstract: string; keywords: string[] } {
    const { title, abstract, keywords } = this.document.manuscript;
    return { title, abstract, keywords };
  }

  /** The text of the open file. */
  get text(): string {
    return Object.values(this.files)[0];
  }

  apply({ edits }: EditPlan): Project {
    const files = { ...this.files };
    for (const [path, own] of editsByFile(edits)) files[nameOf(path)] = applyEdits(files[nameOf(path)], own);
    return new Project(files);
  }

  add(...phrases: string[]): Project {
    return this.apply(this.document.add(phrases));
  }

  remove(...phrases: string[]): Project {
    return this.apply(this.document.remove(phrases));
  }

  setTitle(title: string): Project {
    return this.apply(this.document.setTitle(title));
  }
}

export function pathOf(name: string): string {
  return resolve(FOLDER, name);
}

function nameOf(path: string): string {
  return relative(FOLDER, path).replaceAll('\\', '/');
}

/** Text as it is typed, with its backslashes. `⏎` is a line break and `‵` a backtick. */
export function raw(parts: TemplateStringsArray, ...values: string[]): string {
  return String.raw(parts, ...values)
    .replaceAll('⏎', '\n')
    .replaceAll('‵', '`');
}

export function latex(front: string, { documentClass = 'article', preamble = '', others = {} as Files } = {}): Project {
  const text = raw`\documentclass{${documentClass}}⏎${preamble}⏎\begin{document}⏎${front}⏎⏎\section{Introduction}⏎Text.⏎\end{document}⏎`;
  return new Project({ 'main.tex': text, ...others });
}

export function markdown(text: string, others: Files = {}): Project {
  return new Project({ 'paper.md': text, ...others });
}

export function header(yaml: string, others: Files = {}): Project {
  return markdown(`---\n${yaml}\n---\n\n# Introduction\n\nText.\n`, others);
}

/** The two sides of a change, written as one text in which `«old→new»` marks each place that differs. */
export function sides(change: string): [before: string, after: string] {
  const place = /«([^→»]*)→([^»]*)»/g;
  return [change.replace(place, '$1'), change.replace(place, '$2')];
}
