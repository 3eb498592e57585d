import type { Vocabulary } from '../protocol/worker';
import type { DiskChanges } from './disk-changes';
import { vocabularyFor } from './settings';

/** The vocabulary files that results have been kept for, and that are therefore watched. */
export class Vocabularies {
  private readonly used = new Set<string>();

  constructor(private readonly disk: DiskChanges) {}

  of(file?: string): Vocabulary | undefined {
    const vocabulary = vocabularyFor(file);
    if (!vocabulary) return undefined;
    this.used.add(vocabulary.file);
    this.disk.include(vocabulary.file);
    return vocabulary;
  }

  has(path: string): boolean {
    return this.used.has(path);
  }
}
