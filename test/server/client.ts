import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { PassThrough } from 'node:stream';
import { onTestFinished } from 'vitest';
import { createMessageConnection } from 'vscode-jsonrpc/node';
import { type CodeAction, type CompletionList, createConnection, type Diagnostic } from 'vscode-languageserver/node';
import { URI } from 'vscode-uri';
import type { Requests } from '../../src/protocol/requests';
import { type Ask, PREFIX } from '../../src/protocol/server';
import { Server } from '../../src/server/server';
import { createEngine } from '../../src/suggest/engine';
import { fakeModels, type FakeOptions } from '../support/fake-models';

interface Scene extends FakeOptions {
  onDisk?: Record<string, string | Buffer>;
  /** By section, such as `files.encoding`. */
  settings?: Record<string, unknown>;
  dismissed?: string[];
}

/** A server with fake models in this process, and the extension's end of its connection. */
export async function connect({ onDisk = {}, settings = {}, dismissed = [], ...fakes }: Scene = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'keyphrases-server-')));
  const pathOf = (name: string) => join(folder, name);
  const uriOf = (name: string) => URI.file(pathOf(name)).toString();
  for (const [name, content] of Object.entries(onDisk)) {
    mkdirSync(dirname(pathOf(name)), { recursive: true });
    writeFileSync(pathOf(name), content);
  }

  const [up, down] = [new PassThrough(), new PassThrough()];
  const models = fakeModels(fakes);
  const options = { modelFolder: folder, storageFolder: folder, device: 'cpu' } as const;
  const engine = createEngine(models);
  new Server(createConnection(up, down), { models: options, hasPanel: true, engine }).listen();
  const connection = createMessageConnection(down, up);
  const diagnostics = new Map<string, Diagnostic[]>();
  connection.onNotification('textDocument/publishDiagnostics', (params) => {
    diagnostics.set(params.uri, params.diagnostics);
  });
  connection.onRequest('workspace/configuration', ({ items }) =>
    items.map(({ section }: { section: string }) => settings[section]),
  );
  connection.onRequest(`${PREFIX}dismissed`, () => dismissed);
  connection.onRequest(() => null);
  connection.listen();
  await connection.sendRequest('initialize', { processId: null, capabilities: { workspace: { configuration: true } } });
  onTestFinished(async () => {
    await connection.sendRequest('shutdown');
    rmSync(folder, { recursive: true });
  });

  const texts = new Map<string, string>();
  let version = 0;
  /** The end of the first occurrence of a text. */
  const positionAfter = (name: string, text: string) => {
    const lines = texts
      .get(name)!
      .slice(0, texts.get(name)!.indexOf(text) + text.length)
      .split('\n');
    return { line: lines.length - 1, character: lines.at(-1)!.length };
  };
  return {
    models,
    engine,
    connection,
    pathOf,
    uriOf,
    ask: ((name, params) => connection.sendRequest(PREFIX + name, params)) as Ask<Requests>,
    rulesIn: (name: string) => diagnostics.get(uriOf(name))?.map(({ code }) => code) ?? [],
    /** Opens the document in a tab, or replaces its text. Gives it as a subject. */
    async set(name: string, text: string) {
      const textDocument = { uri: uriOf(name), version: ++version, languageId: '', text };
      const method = texts.has(name) ? 'didChange' : 'didOpen';
      texts.set(name, text);
      await connection.sendNotification(`textDocument/${method}`, { textDocument, contentChanges: [{ text }] });
      await connection.sendRequest(`${PREFIX}setTabs`, { files: [...texts.keys()].map(pathOf) });
      return { file: pathOf(name) };
    },
    async actionsAfter(name: string, text: string) {
      const position = positionAfter(name, text);
      const params = { textDocument: { uri: uriOf(name) }, range: { start: position, end: position }, context: {} };
      return (await connection.sendRequest<CodeAction[]>('textDocument/codeAction', params)).map(({ title }) => title);
    },
    completionsAfter(name: string, text: string, triggerKind = 1) {
      const params = {
        textDocument: { uri: uriOf(name) },
        position: positionAfter(name, text),
        context: { triggerKind },
      };
      return connection.sendRequest<CompletionList | null>('textDocument/completion', params);
    },
  };
}
