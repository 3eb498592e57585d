import { mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium, type Locator, type Page } from 'playwright-core';
import { findProgram } from '../../../scripts/lib/project.mjs';
import { startServer } from './code-server';
import { Panel } from './panel';
import { type HostFunction, Probe } from './probe';

/** Far more than anything takes, since other work may load the machine. */
export const PATIENCE_MS = Number(process.env.KEYPHRASES_PATIENCE_MS ?? 90_000);
const RETRY_MS = 5000;
/** VS Code shows three toasts in this time, and drops any more. */
const TOAST_LIMIT_MS = 800;
const VIEWPORT = { width: 1280, height: 1000 };

const QUIET_WORKBENCH = {
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.reduceMotion': 'on',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.colorTheme': 'Light Modern',
  'chat.disableAIFeatures': true,
  'git.enabled': false,
  'remote.autoForwardPorts': false,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'files.hotExit': 'off',
  'editor.minimap.enabled': false,
  'editor.cursorBlinking': 'solid',
  'security.workspace.trust.startupPrompt': 'never',
  'editor.wordWrap': 'on',
};

export interface EditorOptions {
  settings?: object;
  isTrusted?: boolean;
  viewport?: { width: number; height: number };
  deviceScaleFactor?: number;
}

/** A real VS Code with the packaged extension, on an empty workspace folder. */
export class Editor {
  readonly panel: Panel;
  /** What the browser refused under a content security policy. */
  readonly violations: string[] = [];

  private constructor(
    readonly page: Page,
    readonly folder: string,
    /** A folder on the library path of the extension's processes. */
    readonly libraries: string,
    private readonly userData: string,
    private readonly probe: Probe,
    readonly close: () => Promise<void>,
  ) {
    this.panel = new Panel(page);
    page.setDefaultTimeout(PATIENCE_MS);
    page.on(
      'console',
      (message) => /Content Security Policy/.test(message.text()) && this.violations.push(message.text()),
    );
  }

  static async start(installed: string, { settings, isTrusted = true, ...screen }: EditorOptions = {}) {
    const home = mkdtempSync(join(installed, 'editor-'));
    const folder = join(home, 'papers');
    const libraries = join(home, 'libraries');
    for (const path of [folder, libraries]) mkdirSync(path);
    const probe = new Probe(join(home, 'probe.sock'));
    const [server, browser] = await Promise.all([
      startServer({
        installed,
        home,
        settings: { ...QUIET_WORKBENCH, ...settings },
        env: { LD_LIBRARY_PATH: libraries, PROBE_SOCKET: probe.path },
        isTrusted,
      }),
      chromium.launch({
        executablePath: process.env.KEYPHRASES_CHROMIUM ?? findProgram('chromium'),
        args: ['--disable-gpu', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
      }),
    ]);
    const page = await browser.newPage({
      viewport: VIEWPORT,
      permissions: ['clipboard-read', 'clipboard-write'],
      reducedMotion: 'reduce',
      ...screen,
    });
    const editor = new Editor(page, folder, libraries, server.userData, probe, async () => {
      await browser.close();
      await server.stop();
      probe.close();
      rmSync(home, { recursive: true, force: true, maxRetries: 5 });
    });
    try {
      await Promise.all([probe.nextWindow(), page.goto(`${server.url}?folder=${folder}`, { waitUntil: 'commit' })]);
      return editor;
    } catch (error) {
      await editor.close();
      throw error;
    }
  }

  inHost<Argument, Result>(work: HostFunction<Argument, Result>, argument?: Argument) {
    return this.probe.run(work, argument);
  }

  async reload() {
    await Promise.all([this.probe.nextWindow(), this.page.reload({ waitUntil: 'commit' })]);
  }

  pathOf(name: string) {
    return resolve(this.folder, name);
  }

  write(name: string, content: string | Buffer) {
    mkdirSync(dirname(this.pathOf(name)), { recursive: true });
    writeFileSync(this.pathOf(name), content);
  }

  /** Writes the file first, where it is given a text. */
  async open(name: string, content?: string | Buffer) {
    if (content !== undefined) this.write(name, content);
    await this.inHost(
      async ({ commands, window, workspace, Uri }, { path, isNew }) => {
        const wasLoaded = workspace.textDocuments.some(({ uri }) => uri.fsPath === path);
        await window.showTextDocument(Uri.file(path), { preview: false });
        // An earlier test may have used the name.
        if (isNew && wasLoaded) await commands.executeCommand('workbench.action.files.revert');
      },
      { path: this.pathOf(name), isNew: content !== undefined },
    );
  }

  /** What the editor holds, saved or not. */
  text(name: string) {
    return this.inHost(
      async ({ workspace }, path) => (await workspace.openTextDocument(path)).getText(),
      this.pathOf(name),
    );
  }

  /** Gives the keyboard to the active editor, and selects the first occurrence of a text in it. */
  async select(text: string, cursorOnly = false) {
    await this.execute('workbench.action.focusActiveEditorGroup');
    await this.inHost(
      async ({ window, Selection }, { text, cursorOnly }) => {
        const editor = window.activeTextEditor!;
        const start = editor.document.getText().indexOf(text);
        if (start < 0) throw new Error(`The document lacks "${text}".`);
        const end = editor.document.positionAt(start + text.length);
        editor.selection = new Selection(cursorOnly ? end : editor.document.positionAt(start), end);
        editor.revealRange(editor.selection);
      },
      { text, cursorOnly },
    );
    await this.execute('noop');
  }

  placeCursorAfter(text: string) {
    return this.select(text, true);
  }

  async execute(command: string, ...args: unknown[]) {
    await this.inHost(
      async ({ commands }, [name, ...rest]) => void (await commands.executeCommand(name as string, ...rest)),
      [command, ...args],
    );
  }

  /** Runs a command as an author does. */
  async runFromPalette(title: string) {
    await this.execute('workbench.action.showCommands');
    await this.page.locator('.quick-input-box input').fill(`>${title}`);
    await this.pick(title);
  }

  async pick(label: string) {
    await this.page.locator('.quick-input-list .monaco-list-row', { hasText: label }).first().click();
  }

  /** Opens a manuscript and the panel, and gives the suggestions. */
  async suggest(name: string, content?: string | Buffer) {
    await this.open(name, content);
    await this.execute('keyphrases.complete');
    return this.panel.suggestionsFor(basename(name));
  }

  /** Puts one abstract after another into the open `latex()` manuscript, and asks for suggestions after each. */
  async redraftAbstract(drafts: string[]) {
    await this.inHost(async ({ commands, window }, abstracts) => {
      const active = window.activeTextEditor!;
      const line = active.document.getText().split('\n').indexOf('\\begin{abstract}') + 1;
      const requests = [];
      for (const abstract of abstracts) {
        await active.edit((builder) => builder.replace(active.document.lineAt(line).range, abstract));
        requests.push(commands.executeCommand('keyphrases.complete'));
      }
      await Promise.all(requests);
    }, drafts);
  }

  async undo() {
    await this.execute('workbench.action.focusActiveEditorGroup');
    await this.execute('undo');
  }

  /** Answers the dialog for a file, or for a folder if the name ends in a slash. */
  async choosePath(name: string) {
    const input = this.page.locator('.quick-input-box input');
    await this.page.locator('.quick-input-list .monaco-list-row', { hasText: '..' }).waitFor();
    await input.fill(`${this.folder}/${name}`);
    // The dialog ignores the button while it lists a folder.
    const ok = this.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' });
    await repeatUntil(ok, 'hidden', () => ok.click({ timeout: RETRY_MS }));
  }

  async configure(key: string, value: unknown) {
    await this.inHost(({ workspace }, { key, value }) => workspace.getConfiguration().update(key, value, true), {
      key,
      value,
    });
  }

  /** Closes every tab without saving, and every notification. */
  async clear() {
    // Otherwise this test's toasts would count against the next one's. Escape hides them, so it comes after.
    if (await this.page.locator('.notification-toast').count()) await sleep(TOAST_LIMIT_MS);
    await this.page.keyboard.press('Escape');
    await this.inHost(async ({ commands, window }) => {
      for (let left = window.tabGroups.all.flatMap(({ tabs }) => tabs).length; left > 0; left--) {
        await commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
      }
      await commands.executeCommand('notifications.clearAll');
    });
  }

  /** Undoes what a file of tests may have set, and ends the extension's processes. */
  async reset() {
    rmSync(join(this.userData, 'User', 'globalStorage', 'keyphrases.keyphrases'), { recursive: true, force: true });
    for (const name of readdirSync(this.libraries)) rmSync(join(this.libraries, name));
    await this.page.setViewportSize(VIEWPORT);
    await this.inHost(async ({ commands, extensions, workspace }) => {
      const { contributes } = extensions.getExtension('keyphrases.keyphrases')!.packageJSON;
      for (const key of Object.keys(contributes.configuration.properties)) {
        const { globalValue, workspaceValue } = workspace.getConfiguration().inspect(key)!;
        if (globalValue !== undefined) await workspace.getConfiguration().update(key, undefined, true);
        if (workspaceValue !== undefined) await workspace.getConfiguration().update(key, undefined, false);
      }
      await commands.executeCommand('workbench.action.closeSidebar');
      await commands.executeCommand('keyphrases.restart');
    });
  }

  /** Chooses from the menu at the cursor, and gives the title of the choice. */
  async quickFix(title: string | RegExp) {
    const row = this.page.locator('.action-widget .monaco-list-row.action', { hasText: title }).first();
    // The first request loads the models, which a retry below would cancel. The light bulb is not always drawn.
    await this.inHost(async ({ commands, window }) => {
      const { document, selection } = window.activeTextEditor!;
      await commands.executeCommand('vscode.executeCodeActionProvider', document.uri, selection);
    });
    // VS Code drops the request for the menu when it refreshes the light bulb at the same time.
    await repeatUntil(row, 'visible', async () => {
      await this.page.keyboard.press('Escape');
      await this.page.keyboard.press('Control+.');
    });
    const chosen = await row.locator('.title').innerText();
    // The menu ignores the pointer until it has moved.
    await row.hover({ force: true });
    await row.click({ force: true, position: { x: 30, y: 8 } });
    return chosen;
  }

  get completions() {
    return this.page.locator('.suggest-widget.visible .monaco-list-row');
  }

  get status() {
    return this.page.locator('.statusbar-item[id$="keyphrases.status"]');
  }

  get dialog() {
    return this.page.locator('.monaco-dialog-box');
  }

  notification(text: string | RegExp) {
    return this.page.locator('.notification-toast', { hasText: text }).first();
  }

  findings(name: string) {
    return this.inHost(async ({ languages, workspace }, path) => {
      const document = await workspace.openTextDocument(path);
      return languages
        .getDiagnostics(document.uri)
        .filter(({ source }) => source === 'Keyphrases')
        .map(({ code, message, range }) => ({ rule: code, message, at: document.getText(range) }));
    }, this.pathOf(name));
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** The extension's log in the latest window. */
  log() {
    const files = readdirSync(join(this.userData, 'logs'), { recursive: true, encoding: 'utf8' }).filter((path) =>
      path.endsWith('Keyphrases.log'),
    );
    return files.length > 0 ? readFileSync(join(join(this.userData, 'logs'), files.sort().at(-1)!), 'utf8') : '';
  }

  /** Moves the installed model files of these names aside, with a stub in their place if given. Gives the way back. */
  async hideModels(names: RegExp, stub?: (whole: Buffer) => Buffer) {
    const extension = await this.inHost(
      ({ extensions }) => extensions.getExtension('keyphrases.keyphrases')!.extensionPath,
    );
    const folder = join(extension, 'models');
    const files = readdirSync(folder)
      .filter((name) => names.test(name))
      .map((name) => join(folder, name));
    if (files.length === 0) throw new Error(`No file in ${folder} matches ${names}.`);
    for (const file of files) {
      renameSync(file, `${file}.whole`);
      if (stub) writeFileSync(file, stub(readFileSync(`${file}.whole`)));
    }
    return () => files.splice(0).forEach((file) => renameSync(`${file}.whole`, file));
  }

  /** The ids of the model processes that the extension has started, oldest first. */
  modelProcesses(name = 'model process') {
    const starts = this.log().matchAll(new RegExp(`Started the ${name} \\(process (\\d+)\\)`, 'g'));
    return Array.from(starts, ([, id]) => Number(id));
  }

  async setPanelWidth(width: number) {
    const bar = (await this.page.locator('.part.sidebar').boundingBox())!;
    await this.page.mouse.move(bar.x + bar.width, 400);
    await this.page.mouse.down();
    await this.page.mouse.move(bar.x + width, 400, { steps: 4 });
    await this.page.mouse.up();
  }
}

async function repeatUntil(target: Locator, state: 'visible' | 'hidden', action: () => Promise<void>) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      await action().catch(() => {});
      return await target.waitFor({ state, timeout: RETRY_MS });
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}
