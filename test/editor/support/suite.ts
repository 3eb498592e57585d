import { mkdirSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, expect, inject, vi } from 'vitest';
import { inProject } from '../../../scripts/lib/project.mjs';
import { Editor, type EditorOptions, PATIENCE_MS } from './editor';

/** Where the pictures of themes and of failed tests go. */
export function picturePath(name: string) {
  const folder = inProject('.cache', 'screenshots');
  mkdirSync(folder, { recursive: true });
  return `${folder}/${name.replace(/\W+/g, '-')}.png`;
}

/** One VS Code for the tests of a file, each of which starts with no tab open. */
export function withEditor(receive: (editor: Editor) => void, options?: EditorOptions) {
  let editor: Editor;
  vi.setConfig({ testTimeout: 5 * PATIENCE_MS });
  beforeAll(async () => receive((editor = await Editor.start(inject('installed'), options))));
  afterEach(async ({ task }) => {
    if (task.result?.state === 'fail') {
      await editor.page.screenshot({ path: picturePath(`failed ${task.name}`) });
      console.log(editor.log());
    }
    await editor.clear();
  });
  afterAll(() => editor?.close());
}

export function eventually<T>(read: () => T) {
  return expect.poll(read, { timeout: PATIENCE_MS, interval: 100 });
}
