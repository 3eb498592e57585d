import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { ABSTRACT, expectRefusal, folderWith, fromJsonLines, latex, ROOT, runCli, TITLE, toJsonLines } from './run-cli';

const suggest = (text: string, ...flags: string[]) =>
  runCli(['suggest', 'paper.tex', ...flags], { cwd: folderWith({ 'paper.tex': text }) });
const texts = (items: { text: string }[]) => items.map(({ text }) => text);

describe('suggest', () => {
  it('gives at least ten keyphrases and five titles as JSON, and the same phrases as batch', () => {
    const result = suggest(latex(), '--json');
    expect(result).toMatchObject({ status: 0, stderr: '' });
    const { keyphrases, titles, ...rest } = JSON.parse(result.stdout);
    expect(rest).toEqual({});
    expect(keyphrases.length).toBeGreaterThanOrEqual(10);
    expect(keyphrases[0]).toEqual({
      text: expect.any(String),
      score: expect.any(Number),
      present: expect.any(Boolean),
      weak: false,
      reasons: expect.arrayContaining([expect.stringMatching(/in the abstract|title/)]),
    });
    expect(titles).toEqual(
      Array(5).fill({ text: expect.any(String), score: expect.any(Number), sound: expect.any(Boolean) }),
    );

    const paper = { id: 1, title: TITLE, abstract: ABSTRACT, known: ['hydrology', 'deep learning'] };
    const input = toJsonLines([{ id: 0, abstract: 'Bees dance to share where flowers grow.' }, paper]);
    const [, row] = fromJsonLines(runCli(['batch', 'completion'], { input }).stdout);
    expect(texts(row.keyphrases).slice(0, 10)).toEqual(texts(keyphrases).slice(0, 10));
  });

  it('prints a readable list', () => {
    const { stdout } = suggest(latex(), '--no-titles');
    expect(stdout).toMatch(/^Listed keywords\n {2}hydrology\n.* published papers list it.*\n\nSuggested keyphrases\n/s);
    expect(stdout.match(/^ {2}[01]\.\d\d {2}\S.* {2}(in the text|new)\n {8}\S.*\.$/gm)?.length).toBeGreaterThanOrEqual(
      2,
    );
    expect(stdout).toMatch(/\nMore, but weak\n {2}\S.*; /);
    expect(stdout).not.toContain('Suggested titles');
  });

  it('takes standard input as the abstract, however it was saved', () => {
    const run = (input: string) => JSON.parse(runCli(['suggest', '-', '--json', '--no-titles'], { input }).stdout);
    const clean = run(ABSTRACT);
    expect(clean.keyphrases.length).toBeGreaterThanOrEqual(10);
    expect(clean.titles).toEqual([]);
    expect(run(`\uFEFF${ABSTRACT.replaceAll('. ', '.\r\n')}\r\n`)).toEqual(clean);
  });

  it('keeps to a vocabulary, which check holds the list to', () => {
    const terms = ['Flood Forecasting', 'Hydrology', 'Medieval Poetry'];
    const cwd = folderWith({ 'paper.tex': latex(), 'terms.txt': terms.join('\n') });
    const flags = ['paper.tex', '--vocabulary', 'terms.txt'];
    const { stdout } = runCli(['suggest', ...flags, '--only-vocabulary', '--json', '--no-titles'], { cwd });
    const suggested = texts(JSON.parse(stdout).keyphrases);
    expect(suggested).toContain('Flood Forecasting');
    expect(terms).toEqual(expect.arrayContaining(suggested));
    expect(runCli(['check', ...flags], { cwd })).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^paper\.tex:7:22: .*deep learning.*\n$/),
    });
  });

  it('says how much of a long abstract was read', () => {
    const result = suggest(latex({ abstract: `${ABSTRACT} `.repeat(40) }), '--no-titles');
    expect(result.status).toBe(0);
    expect(result.stderr).toMatch(/read the first \d+/);
  });
});

describe('an abstract that cannot be used', () => {
  it('is named as missing, with where it was looked for', () => {
    expectRefusal(suggest('\\documentclass{article}\n\\title{Floods}\n'), 1, /no abstract.*abstract/);
  });

  it.each([
    ['one word of 100,000 characters', 'flood'.repeat(20_000)],
    ['only maths', '$\\sum_{i=1}^{n} x_i^2 \\le \\alpha$ $$\\int_0^1 f(x)\\,dx = \\frac{1}{2}$$ '.repeat(10)],
    ['only emoji', '🌊 🌧️ 🏞️ '.repeat(40)],
  ])('gets a message where it is %s, and an answer from batch', (_name, abstract) => {
    expectRefusal(suggest(latex({ abstract })), 1, /abstract/);
    expectRefusal(runCli(['suggest', '-'], { input: abstract }), 1, /abstract/);
    for (const task of ['generation', 'title']) {
      const { stdout, status } = runCli(['batch', task], { input: toJsonLines([{ id: 1, abstract }]) });
      expect(fromJsonLines(stdout)).toEqual([{ id: 1, keyphrases: expect.any(Array), titles: expect.any(Array) }]);
      expect(status).toBe(0);
    }
  });
});

describe('models that cannot be used', () => {
  const MODELS = join(ROOT, 'models');
  const modelFiles = readdirSync(MODELS).filter((name) => !name.endsWith('.md'));

  /** Asks for all that loads a model, with `name` left out of the models or replaced. */
  function suggestWith(name: string, contents?: Buffer) {
    const models = folderWith(contents && { [name]: contents });
    for (const other of modelFiles.filter((file) => file !== name))
      symlinkSync(join(MODELS, other), join(models, other));
    const cwd = folderWith({ 'paper.tex': latex(), 'terms.txt': 'Inundation\nRivers\n' });
    return runCli(['suggest', 'paper.tex', '--json', '--vocabulary', 'terms.txt', '--models-folder', models], { cwd });
  }

  it('are named where their folder is missing', () => {
    expectRefusal(suggest(latex(), '--json', '--models-folder', 'no-models'), 1, /no-models/);
  });

  it('are named where a file is missing', () => {
    expectRefusal(suggestWith('keyphrases.safetensors'), 1, /keyphrases\.safetensors is missing/);
  });

  // Only a GPU reads its own graphs, the encoder of groups and the recomputing decoder.
  it.each(modelFiles.filter((name) => !/^group-|recomputing|\.gpu\./.test(name)))(
    'are named where %s is truncated',
    (name) => {
      const bytes = readFileSync(join(MODELS, name));
      expectRefusal(suggestWith(name, bytes.subarray(0, bytes.length >> 1)), 1, new RegExp(name));
    },
  );
});

describe('a GPU that cannot be used', () => {
  const broken = () =>
    folderWith({ 'libonnxruntime_providers_cuda.so': 'damaged', 'libonnxruntime_providers_shared.so': 'damaged' });

  it('fails --device cuda with the reason', () => {
    expectRefusal(suggest(latex(), '--json', '--device', 'cuda', '--provider-folder', broken()), 1, /CUDA/i);
  });

  it('is not looked for with --device cpu', () => {
    expect(suggest(latex(), '--no-titles', '--provider-folder', 'nowhere', '--device', 'cpu').status).toBe(0);
    expectRefusal(suggest(latex(), '--no-titles', '--provider-folder', 'nowhere'), 1, /nowhere lacks/);
  });

  it('leaves the default device on the CPU, and --verbose says why', () => {
    const result = suggest(latex(), '--no-titles', '--verbose', '--provider-folder', broken());
    expect(result.status).toBe(0);
    expect(result.stderr).toMatch(/CPU.*CUDA|CUDA.*CPU/i);
  });
});
