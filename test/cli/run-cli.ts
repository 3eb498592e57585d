import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { expect, onTestFinished } from 'vitest';

export const ROOT = resolve(__dirname, '..', '..');
export const CLI = join(ROOT, 'dist', 'cli.js');

export const TITLE = 'Forecasting River Floods with Graph Neural Networks';
export const ABSTRACT =
  'Flood forecasting protects lives, but most river basins have few gauges. We model a river network as a graph and ' +
  'train a graph neural network to predict streamflow from rainfall, soil moisture and upstream gauges. Transfer ' +
  'learning from well-gauged basins improves the forecasts in ungauged ones, and an attention mechanism shows which ' +
  'tributaries drive each flood. On ten years of time series the model beats a calibrated hydrological model and a ' +
  'long short-term memory network, and its uncertainty estimates support early warning systems.';

export function latex({ title = TITLE, abstract = ABSTRACT, keywords = 'hydrology, deep learning' } = {}) {
  return `\\documentclass{acmart}
\\begin{document}
\\title{${title}}
\\begin{abstract}
${abstract}
\\end{abstract}
\\keywords{${keywords}}
\\maketitle
\\end{document}
`;
}

/** A folder with these files, which goes when the test ends. */
export function folderWith(files: Record<string, string | Buffer> = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'keyphrases-test-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
  return folder;
}

interface RunOptions {
  cwd?: string;
  input?: string | Buffer;
  env?: NodeJS.ProcessEnv;
  /** A script that Node.js runs first. */
  preload?: string;
}

export function runCli(args: string[], { cwd, input = '', env, preload }: RunOptions = {}) {
  const nodeOptions = preload ? ['--require', preload] : [];
  return spawnSync(process.execPath, [...nodeOptions, CLI, ...args], {
    cwd,
    input,
    env: { ...process.env, ...env },
    encoding: 'utf8',
    timeout: 55_000,
  });
}

export function expectRefusal(result: ReturnType<typeof runCli>, status: number, message: RegExp) {
  expect(result.stderr).toMatch(message);
  expect(result.stderr).toMatch(/^keyphrases: .*\n$/);
  expect(result.stderr).not.toContain('fault in Keyphrases');
  expect(result.stdout).toBe('');
  expect(result.status).toBe(status);
}

export const toJsonLines = (rows: unknown[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');
export const fromJsonLines = (text: string) =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
