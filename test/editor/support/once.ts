import { rmSync } from 'node:fs';
import { installExtension } from './code-server';
import { Editor, type EditorOptions } from './editor';

/** For a script: installs the extension, starts a VS Code for the work, and leaves nothing behind. */
export async function withInstalledEditor(options: EditorOptions, work: (editor: Editor) => Promise<void>) {
  const installed = installExtension();
  try {
    const editor = await Editor.start(installed, options);
    await work(editor).finally(editor.close);
  } finally {
    rmSync(installed, { recursive: true, force: true });
  }
}
