// Makes the README's picture: the packaged extension at work on the example.
import { readFileSync } from 'node:fs';
import { inProject } from '../../scripts/lib/project.mjs';
import { ensureEditor } from '../../scripts/lib/set-up.mjs';
import { withInstalledEditor } from './support/once';

const settings = {
  'workbench.colorTheme': 'Dark Modern',
  'breadcrumbs.enabled': false,
  'editor.fontSize': 13,
  'editor.lineNumbers': 'off',
  'editor.renderLineHighlight': 'none',
};

ensureEditor();
void withInstalledEditor(
  { settings, viewport: { width: 1440, height: 1010 }, deviceScaleFactor: 1.5 },
  async (editor) => {
    const { page, panel } = editor;
    await editor.suggest('paper.tex', readFileSync(inProject('examples', 'paper.tex')));
    await editor.setPanelWidth(380);
    await panel.titles();
    await panel.suggestionRows
      .filter({ hasText: /in text|in title/ })
      .first()
      .getByRole('button', { name: /^Show/ })
      .click();
    await page.locator('.view-overlays [class*=TextEditorDecorationType]').first().waitFor();
    await page.screenshot({ path: inProject('media', 'screenshot.png') });
  },
);
