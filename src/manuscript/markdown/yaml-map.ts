import { basename } from 'node:path';
import { isMap, isNode, parseDocument, type Node } from 'yaml';
import type { Range } from '../excerpt';

/** A key with its value. It runs from the start of the key's line to the end of the value's last line. */
export interface YamlEntry extends Range {
  map: YamlMap;
  key: string;
  /** The offset after the colon. */
  colon: number;
}

export interface YamlValue {
  /** Its ranges count from `offset`. Undefined where YAML cannot make sense of the entry. */
  node: Node | undefined;
  offset: number;
  isBroken: boolean;
}

const KEY = /^(["']?)([\p{L}_][\p{L}\d_. -]{0,60}?)\1[ \t]*:(?=\s|$|["'[])/u;
const MAX_VALUE_LENGTH = 1_000_000;

/** The keys at one level of a YAML text. Each value is parsed on its own, so that an error in one hides no other. */
export class YamlMap {
  readonly entries: YamlEntry[] = [];
  readonly indent: string;

  constructor(
    readonly file: string,
    /** The whole file. */
    readonly text: string,
    readonly range: Range,
    /** Why nothing in it can be edited. */
    readonly defect?: string,
  ) {
    let indent: string | undefined;
    for (const { 1: space, 2: content, index } of text
      .slice(range.start, range.end)
      .matchAll(/^([ \t\uFEFF]*)(\S.*)/gm)) {
      const own = space.replace('\uFEFF', '');
      const start = range.start + index + space.length - own.length;
      const end = start + own.length + content.length;
      const key = own.length <= (indent ?? own).length ? KEY.exec(content) : null;
      const last = this.entries.at(-1);
      // "Results: ..." at the margin of a quoted abstract is no key.
      if (key && !(last && /^\p{Lu}| /u.test(key[2]) && this.isOpen(last))) {
        indent ??= own;
        this.entries.push({
          map: this,
          key: key[2].toLowerCase(),
          start,
          end,
          colon: start + own.length + key[0].length,
        });
      } else if (last && (own.length > (indent ?? '').length || !/^(?:#|---|\.\.\.)/.test(content))) {
        if (own.length > (indent ?? '').length || /^[-\]]/.test(content) || this.isOpen(last)) last.end = end;
      }
    }
    this.indent = indent ?? '';
  }

  /** The entry of the first of these keys that is there. Of two with one key, the later counts. An alias leads to its anchor. */
  get(...keys: string[]): YamlEntry | undefined {
    const entry = keys.map((key) => this.entries.findLast((one) => one.key === key)).find((one) => one !== undefined);
    const alias = entry && /^\s*\*([\w-]+)\s*(?:#.*)?$/.exec(this.written(entry))?.[1];
    return (
      (alias && this.entries.find((one) => this.written(one).trimStart().split(/\s/, 1)[0] === `&${alias}`)) || entry
    );
  }

  /** The source text of a value. */
  written({ colon, end }: YamlEntry): string {
    return this.text.slice(colon, end);
  }

  /** The keys below an entry. Undefined where its value is not a map of lines. */
  below(entry: YamlEntry | undefined): YamlMap | undefined {
    const lead =
      entry &&
      /^[ \t]*(?:#.*)?(?:\s*[\r\n][ \t]*#.*)*\s*[\r\n](?=[ \t]+[\w"'-]+[ \t]*:(?:\s|$))/.exec(this.written(entry))?.[0];
    return entry && lead
      ? new YamlMap(this.file, this.text, { start: entry.colon + lead.length, end: entry.end }, this.defect)
      : undefined;
  }

  parse({ start, colon, end }: YamlEntry): YamlValue {
    // Pandoc takes tabs, old line ends and a missing space after the colon. Each stand-in has the same length.
    const value = this.text
      .slice(colon, Math.min(end, colon + MAX_VALUE_LENGTH))
      .replace(/\r(?!\n)/g, '\n')
      .replaceAll('\t', ' ');
    const key = `${' '.repeat(this.indent.length)}k: `;
    const { contents, errors } = parseDocument(key + value, {
      schema: 'failsafe',
      prettyErrors: false,
      logLevel: 'silent',
    });
    const node = isMap(contents) ? contents.items[0]?.value : undefined;
    return {
      node: isNode(node) ? node : undefined,
      offset: colon - key.length,
      isBroken: errors.length > 0 || end - start > MAX_VALUE_LENGTH,
    };
  }

  /** The message for an entry that YAML cannot read. */
  invalid({ key }: YamlEntry): string {
    return `The value of "${key}" in ${basename(this.file)} is not valid YAML. Close its quotes and brackets, and try again.`;
  }

  /** A quoted text or flow list may go on at the left margin. */
  private isOpen(entry: YamlEntry): boolean {
    const opener = /^\s*(["'[])/.exec(this.text.slice(entry.colon, entry.colon + 100))?.[1];
    const last = this.text.slice(Math.max(entry.colon, entry.end - 200), entry.end);
    return (
      opener !== undefined && !new RegExp(String.raw`\S\s*${opener === '[' ? '\\]' : opener}\s*(?:#.*)?$`).test(last)
    );
  }
}
