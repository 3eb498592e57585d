import { lazy, memoize } from '../../core/memo';
import { Lines } from '../../runtime/lines';
import type { ModelFolder } from '../../runtime/model-folder';
import { TensorsOnDisk } from '../../runtime/tensor-file';
import { hashOf, placeOf } from '../../runtime/tokens';
import { keyOf } from '../networks/phrase-key';
import type { BankPhrase } from '../model-types';
import { CorpusPapers } from './papers';

/** Numbers of training papers. */
export interface PhraseCounts {
  listed: number;
  /** The phrase is in the text. */
  found: number;
  /** It is in the text and listed. */
  chosen: number;
}

export interface WordCounts {
  found: number;
  /** How many keywords begin with the word. */
  begins: number;
  ends: number;
}

export const NOT_IN_BANK = -1;
const KEYS_KEPT = 10_000;

function tablesOf(file: TensorsOnDisk) {
  return {
    bank: {
      hashes: file.array('phrase_hashes', 'U32'),
      ids: file.array('phrase_ids', 'U32'),
      listed: file.array('phrase_listed', 'U16'),
      found: file.array('phrase_found', 'U32'),
      chosen: file.array('phrase_chosen', 'U16'),
    },
    rare: {
      hashes: file.array('rare_hashes', 'U32'),
      found: file.array('rare_found', 'U8'),
      chosen: file.array('rare_chosen', 'U8'),
    },
    words: {
      hashes: file.array('word_hashes', 'U32'),
      found: file.array('word_found', 'U32'),
      begins: file.array('word_begins', 'U16'),
      ends: file.array('word_ends', 'U16'),
    },
  };
}

/** What the training papers listed: a bank of phrases, most listed first, and counts by stemmed key. */
export class Corpus {
  readonly papers: CorpusPapers;
  readonly key = memoize(KEYS_KEPT, (id: number) => keyOf(this.spelling(id)));
  readonly size: number;
  private readonly tables: ReturnType<typeof tablesOf>;
  private readonly spellings: Lines;

  private readonly byInitial = lazy(() => {
    const groups = new Map<string, number[]>();
    for (let id = 0; id < this.spellings.length; id++) {
      const initial = this.spellings.initial(id).toLowerCase()[0];
      const group = groups.get(initial);
      if (group) group.push(id);
      else groups.set(initial, [id]);
    }
    return groups;
  });

  constructor(folder: ModelFolder) {
    const file = new TensorsOnDisk(() => folder.path('memory.safetensors'));
    [this.size] = file.array('papers', 'U32');
    this.tables = tablesOf(file);
    this.spellings = new Lines(folder.bytes('phrases.txt'));
    this.papers = new CorpusPapers(file, this.spellings.length);
  }

  spelling(id: number): string {
    return this.spellings.at(id);
  }

  idOf(key: string): number {
    const { hashes, ids } = this.tables.bank;
    // Two keys may share a hash.
    for (let at = placeOf(hashes, hashOf(key)), hash = hashes[at]; at >= 0 && hashes[at] === hash; at++) {
      if (this.key(ids[at]) === key) return ids[at];
    }
    return NOT_IN_BANK;
  }

  phraseCounts(key: string, id: number): PhraseCounts {
    const { bank, rare } = this.tables;
    if (id !== NOT_IN_BANK) return { listed: bank.listed[id], found: bank.found[id], chosen: bank.chosen[id] };
    const at = placeOf(rare.hashes, hashOf(key));
    return at < 0 ? { listed: 0, found: 0, chosen: 0 } : { listed: 1, found: rare.found[at], chosen: rare.chosen[at] };
  }

  /** How many papers list a phrase of the bank. */
  listed(id: number): number {
    return this.tables.bank.listed[id];
  }

  wordCounts(stem: string): WordCounts {
    const { hashes, found, begins, ends } = this.tables.words;
    const at = placeOf(hashes, hashOf(stem));
    return at < 0 ? { found: 0, begins: 0, ends: 0 } : { found: found[at], begins: begins[at], ends: ends[at] };
  }

  idf(stem: string): number {
    return Math.log((this.size + 1) / (this.wordCounts(stem).found + 1));
  }

  entry(phrase: string): BankPhrase | undefined {
    const id = this.idOf(keyOf(phrase));
    return id === NOT_IN_BANK ? undefined : this.entryAt(id);
  }

  beginningWith(prefix: string, limit: number): BankPhrase[] {
    const letters = prefix.toLowerCase();
    const found: BankPhrase[] = [];
    for (const id of this.byInitial().get(letters[0]) ?? []) {
      if (found.length >= limit) break;
      if (this.spellings.mayBeginWith(id, letters) && this.spelling(id).toLowerCase().startsWith(letters)) {
        found.push(this.entryAt(id));
      }
    }
    return found;
  }

  private entryAt(id: number): BankPhrase {
    return { text: this.spellings.at(id), papers: this.tables.bank.listed[id] };
  }
}
