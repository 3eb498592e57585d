import { basename, dirname } from 'node:path';
import { InputError } from '../core/errors';
import type { FileSource, Manuscript, ManuscriptDocument } from '../core/manuscript';
import type { Paper } from '../core/suggestion';
import { diskFiles } from '../files/disk';
import { openManuscript } from '../manuscript';
import type { Source } from '../protocol/worker';
import { Places } from './places';

export function openSource(source: Source): { document: ManuscriptDocument; places: Places } {
  const document = openManuscript(source.file, buffersBeforeDisk(source));
  return { document, places: new Places(document.sources) };
}

export function paperOf({ title, abstract, keywords }: Manuscript): Paper {
  return { title, abstract, known: keywords };
}

function buffersBeforeDisk({ buffers, encoding }: Source): FileSource {
  const disk = diskFiles(encoding);
  const texts = new Map(Object.entries(buffers));
  return {
    read(path) {
      try {
        return texts.get(path) ?? disk.read(path);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        // The editor has no such flag, but it decodes a file that is open.
        throw new InputError(error.message.replace('name its encoding with --encoding', 'open it in its own encoding'));
      }
    },
    list(folder) {
      const open = [...texts.keys()].filter((path) => dirname(path) === folder).map((path) => basename(path));
      return [...new Set([...disk.list(folder), ...open])];
    },
  };
}
