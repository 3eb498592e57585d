// The large libraries are bundles of their own, which only the built program loads.
import { expect, it } from 'vitest';
import { expectRefusal, folderWith, latex, runCli } from './run-cli';

it.each([
  ['LaTeX and its symbols', 'a.tex', latex({ title: 'Silt $\\bigstar$' }), [], 'Silt ★'],
  ['YAML', 'a.md', '---\ntitle: "Silt\\u0021"\n---\n', [], 'Silt!'],
  ['Typst and its maths', 'a.typ', '#set document(title: [Silt $alpha$])', [], 'Silt α'],
  ['another encoding', 'a.md', Buffer.from('# Argile sal\xe9e', 'latin1'), ['--encoding', 'cp1252'], 'Argile salée'],
])('reads %s', (_, name, text, options, title) => {
  const { stdout } = runCli(['read', name, ...options], { cwd: folderWith({ [name]: text }) });
  expect(JSON.parse(stdout).title).toBe(title);
});

it('tells another language from English', () => {
  const input =
    'Wir untersuchen, wie sich Schlick nach einer Sturmflut absetzt, und messen dazu seine Dichte an zwölf Orten.';
  expectRefusal(runCli(['suggest', '-'], { input }), 1, /does not look like English/);
});
