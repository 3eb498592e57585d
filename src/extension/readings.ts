import * as vscode from 'vscode';
import { formatOf } from '../core/manuscript';
import type { Reading, Source } from '../protocol/worker';
import type { Caller } from './child/supervisor';
import type { DiskChanges } from './disk-changes';
import { documentAt, hasTab, isEditable, isManuscript, pathOf } from './documents';
import { disabledFindings, encodingFor } from './settings';

const TYPING_PAUSE_MS = 400;

/** Reads manuscripts in the reader process, once for each state of their texts. */
export class Readings implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  /** Fires when typing pauses, or a file has changed on the disk. */
  readonly onDidChange = this.changed.event;
  private readonly current = new Map<string, Promise<Reading>>();
  /** At most one for a file, however fast its text changes. */
  private readonly underWay = new Map<string, Promise<Reading>>();
  /** The most recently read last. */
  private readonly latest = new Map<string, Reading>();
  /** Those of any name, such as a project file or a file of macros. */
  private readonly filesRead = new Set<string>();
  private readonly disposables: vscode.Disposable[];
  private pause?: NodeJS.Timeout;
  private changes = 0;

  constructor(
    private readonly reader: Caller,
    private readonly disk: DiskChanges,
  ) {
    this.disposables = [
      this.changed,
      disk.onDidChange((path) => this.onChange(path)),
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (contentChanges.length > 0 && isEditable(document)) this.onChange(pathOf(document));
      }),
      vscode.workspace.onDidCloseTextDocument((document) => {
        if (!isEditable(document)) return;
        this.latest.delete(pathOf(document));
        this.onChange(pathOf(document));
      }),
    ];
  }

  /**
   * The open file through which a document is read, if it is part of a manuscript. One that holds a field of another
   * open manuscript is read through that: it may be YAML, or shared by two papers, or far from its root.
   */
  entryOf(document: vscode.TextDocument): string | undefined {
    if (!isEditable(document)) return undefined;
    const file = pathOf(document);
    const holdsField = ([other, { root, places }]: [string, Reading]): boolean =>
      other !== file && root !== file && Object.values(places).some((place) => place?.file === file) && hasTab(other);
    return [...this.latest].findLast(holdsField)?.[0] ?? (isManuscript(document) ? file : undefined);
  }

  /** The reading is of the text as it is when the promise resolves. */
  read(file: string): Promise<Reading> {
    const reading = this.current.get(file) ?? this.underWay.get(file) ?? this.start(file);
    this.current.set(file, reading);
    return reading;
  }

  /** May be out of date, and costs nothing. */
  lastRead(file: string): Reading | undefined {
    return this.latest.get(file);
  }

  sourceOf(file: string): Source {
    const buffers: Source['buffers'] = {};
    for (const document of vscode.workspace.textDocuments.filter(isEditable)) {
      const path = pathOf(document);
      if (formatOf(path) === formatOf(file) || this.filesRead.has(path)) buffers[path] = document.getText();
    }
    return { file, buffers, encoding: encodingFor(file) };
  }

  /** Has everything read again without waiting for a pause. */
  refresh(): void {
    this.outdate();
    this.changed.fire();
  }

  dispose(): void {
    clearTimeout(this.pause);
    vscode.Disposable.from(...this.disposables).dispose();
  }

  private onChange(path: string): void {
    if (!formatOf(path) && !this.filesRead.has(path)) return;
    this.outdate();
    this.pause = setTimeout(() => this.changed.fire(), TYPING_PAUSE_MS);
  }

  private outdate(): void {
    clearTimeout(this.pause);
    this.current.clear();
    this.changes++;
  }

  private start(file: string): Promise<Reading> {
    const reading = this.readAnew(file).finally(() => this.underWay.delete(file));
    this.underWay.set(file, reading);
    return reading;
  }

  private async readAnew(file: string): Promise<Reading> {
    const { changes } = this;
    const source = this.sourceOf(file);
    const reading = await this.reader.call('read', { source, disabled: disabledFindings(file) });
    const newlyFound = reading.files.filter((path) => !this.filesRead.has(path));
    for (const path of newlyFound) {
      this.filesRead.add(path);
      this.disk.include(path);
    }
    const missedBuffer = newlyFound.some((path) => !(path in source.buffers) && documentAt(path));
    if (missedBuffer || changes !== this.changes) return this.readAnew(file);
    this.latest.delete(file);
    this.latest.set(file, reading);
    return reading;
  }
}
