import { expect, it } from 'vitest';
import type { Editor } from './support/editor';
import { latex } from './support/manuscripts';
import { eventually, withEditor } from './support/suite';

let editor: Editor;
withEditor((started) => (editor = started), { isTrusted: false });

it('suggests and edits in an untrusted workspace, and reads its vocabulary only once it is trusted', async () => {
  const { page, panel } = editor;
  editor.write('terms.txt', 'Anomaly DETection\n');
  editor.write(
    '.vscode/settings.json',
    JSON.stringify({ 'keyphrases.vocabulary.file': 'terms.txt', 'keyphrases.findings.disabled': ['mixed-case'] }),
  );
  const disabled = () => editor.inHost(({ workspace }) => workspace.getConfiguration('keyphrases.findings').disabled);
  await eventually(disabled).toEqual(['mixed-case']);
  expect(await editor.inHost(({ workspace }) => workspace.isTrusted)).toBe(false);

  const suggestions = await editor.suggest('untrusted.tex', latex());
  expect(suggestions).not.toContain('Anomaly DETection');
  const phrase = suggestions.find((text) => !/anomaly/i.test(text))!;
  await panel.add(phrase);
  await eventually(() => panel.keywords()).toContain(phrase);

  await editor.execute('workbench.trust.manage');
  await page
    .locator('.workspace-trust-editor')
    .getByRole('button', { name: /^Trust\b/ })
    .first()
    .click();
  await eventually(() => panel.suggestions()).toContain('Anomaly DETection');
});
