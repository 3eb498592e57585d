import { resolve } from 'node:path';
import { InputError } from '../core/errors';
import { EXTENSIONS, formatOf, type FileSource, type ManuscriptDocument } from '../core/manuscript';
import { Document } from './document';
import { readLatex } from './latex';
import { findLatexRoot } from './latex/root';
import { readMarkdown } from './markdown';
import { findMarkdownRoot } from './markdown/root';
import { ProjectFiles } from './project-files';

const READERS = {
  latex: { findRoot: findLatexRoot, read: readLatex },
  markdown: { findRoot: findMarkdownRoot, read: readMarkdown },
};

/** Reads the manuscript that a file belongs to. Throws `InputError` for one that cannot be used. */
export function openManuscript(path: string, files: FileSource): ManuscriptDocument {
  const file = resolve(path);
  const source = readingOnce(files);
  const text = source.read(file);
  if (text === undefined) throw new InputError(`${file} does not exist. Check the path.`);
  const format = formatOf(file);
  if (!format) {
    const extensions = Object.values(EXTENSIONS).flat().join(', ');
    throw new InputError(`${file} is not a LaTeX or Markdown file. Name one that ends in ${extensions}.`);
  }
  const { findRoot, read } = READERS[format];
  const root = findRoot(file, text, source);
  const project = new ProjectFiles(source);
  const reading = read(root, project);
  project.read(file);
  return new Document(reading, project.sources, files, (edited) => read(root, new ProjectFiles(edited)));
}

function readingOnce(files: FileSource): FileSource {
  const texts = new Map<string, string | undefined>();
  return {
    read(path) {
      if (!texts.has(path)) texts.set(path, files.read(path));
      return texts.get(path);
    },
    list: (folder) => files.list(folder),
  };
}
