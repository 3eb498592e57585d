// Writes what the ranker is fitted on. The extension's own code computes it, so training and use cannot differ.
// training/ranker/examples.py reads the format.
import { appendFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { bodyField } from '../src/cli/corpus/json-lines';
import { readLabelledPapers } from '../src/cli/corpus/labelled-papers';
import type { LabelledPaper } from '../src/cli/corpus/scores';
import type { Body } from '../src/core/manuscript';
import { Graphs } from '../src/runtime/graphs';
import { Lexicon } from '../src/runtime/lexicon';
import { ModelFolder } from '../src/runtime/model-folder';
import { hashOf } from '../src/runtime/tokens';
import { Corpus } from '../src/suggest/memory/corpus';
import { keyOf } from '../src/suggest/networks/phrase-key';
import { PaperEncoder } from '../src/suggest/networks/paper-encoder';
import type { Candidate } from '../src/suggest/ranker/candidate';
import { FEATURE_NAMES, featuresOf } from '../src/suggest/ranker/features';
import { Pool } from '../src/suggest/ranker/pool';
import { SOURCES } from '../src/suggest/ranker/proposing';
import type { Signals } from '../src/suggest/ranker/signals';

const USAGE = 'Usage: tsx scripts/ranker-examples.ts MODELS PAPERS.jsonl[.xz] OUT [--from N] [--count N] [--whole]';
const LEAST_KEPT = 0.08;
const BODY_KINDS = ['none', 'whole', 'draft'] as const;

/** From 0 to 1, and the same in every run. */
function draw(seed: string): number {
  return (Math.imul(hashOf(seed), 0x9e3779b1) >>> 0) / 2 ** 32;
}

/** Mostly as many as equation 15 of the DKPC paper gives, and otherwise any number. */
function drawKnown({ title, keywords, known }: LabelledPaper): readonly string[] {
  if (known.length) return known;
  const usual = keywords.length < 4 ? 1 : keywords.length < 6 ? 2 : 3;
  const count = draw(`usual ${title}`) < 0.7 ? usual : 1 + Math.floor(draw(`count ${title}`) * (keywords.length - 1));
  return keywords.toSorted((a, b) => draw(a + title) - draw(b + title)).slice(0, Math.min(count, keywords.length - 1));
}

/** A paper as it might be half written: some of its start, and at times another's end for a template's text. */
function draftOf({ sections, references }: Body, other: Body | undefined, seed: string): Body {
  let left = (0.05 + 0.55 * draw(`length ${seed}`)) * sections.reduce((sum, { text }) => sum + text.length, 0);
  const written = sections.flatMap(({ heading, text }) => {
    const kept = text.slice(0, Math.max(0, left));
    left -= text.length;
    return kept ? [{ heading, text: kept }] : [];
  });
  const template = other && draw(`template ${seed}`) < 0.35 ? other.sections.slice(other.sections.length / 2) : [];
  return {
    sections: [...written, ...template],
    references: draw(`cited ${seed}`) < 0.5 ? references.slice(0, 10) : [],
  };
}

interface Request {
  known: readonly string[];
  body?: Body;
  kind: (typeof BODY_KINDS)[number];
}

/** With and without known keywords, and with each kind of body that the paper allows. */
function requestsFor(paper: LabelledPaper, other: Body | undefined, whole: boolean): Request[] {
  const { title } = paper;
  const body = bodyField(paper);
  const known = drawKnown(paper);
  const lists = known.length ? [[], known] : [[]];
  const requests: Request[] = lists.map((known) => ({ known, kind: 'none' }));
  if (!body) return requests;
  // Only some sources give references, so their lack must not tell the ranker of the source.
  const full = whole || draw(`references ${title}`) > 0.25 ? body : { ...body, references: [] };
  const draft = draftOf(body, other, title);
  const draftLists = whole ? lists : [lists[Math.floor(draw(`list ${title}`) * lists.length)]];
  return [
    ...requests,
    ...lists.map((known): Request => ({ known, body: full, kind: 'whole' })),
    ...draftLists.map((known): Request => ({ known, body: draft, kind: 'draft' })),
  ];
}

/** Most wrong candidates are hopeless. A few of those stand for the rest, with a weight to match. */
function probabilityOfKeeping(candidate: Candidate, signals: Signals): number {
  const { dkpc, selected, generated, guidedBank, recall, body } = signals;
  const { key, id } = candidate;
  const best = Math.max(
    ...[dkpc, selected, generated].map((proposals) => proposals.get(key)?.probability ?? 0),
    Math.exp(guidedBank.logProbs[id] ?? -Infinity) / 2,
    (recall.wideVotes.get(id) ?? 0) / 10,
    0.15 / (1 + (body?.rankOf(candidate) ?? Infinity)),
  );
  return Math.min(1, Math.max(LEAST_KEPT, best * 150));
}

async function listOf(paper: LabelledPaper, request: Request, pool: Pool, whole: boolean): Promise<Float32Array[]> {
  const { known, kind } = request;
  const gold = new Set(paper.keywords.map(keyOf));
  for (const key of ['', ...known.map(keyOf)]) gold.delete(key);
  const { signals, proposed } = await pool.gather(request);
  const kept = [...proposed].flatMap(([candidate, sources]) => {
    const probability = whole || gold.has(candidate.key) ? 1 : probabilityOfKeeping(candidate, signals);
    return draw(candidate.key + paper.title) < probability ? [{ candidate, sources, weight: 1 / probability }] : [];
  });
  const presentGold = [...gold].filter((key) => signals.encoded.placesOf(key.split(' ')).length).length;
  const facts = kept.flatMap(({ candidate, weight, sources }) => [Number(gold.has(candidate.key)), weight, sources]);
  const candidates = kept.map(({ candidate }) => candidate);
  return [
    Float32Array.of(kept.length, known.length, gold.size, presentGold, BODY_KINDS.indexOf(kind), ...facts),
    featuresOf(FEATURE_NAMES, candidates, signals),
  ];
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { from: { type: 'string' }, count: { type: 'string' }, whole: { type: 'boolean', default: false } },
  });
  if (positionals.length !== 3) throw new Error(USAGE);
  const [models, file, out] = positionals;
  const folder = new ModelFolder(models);
  const encoder = new PaperEncoder(new Graphs(folder, { device: 'auto', log: console.error }), new Lexicon(folder));
  const corpus = new Corpus(folder);
  const all = await readLabelledPapers(file, 'completion');
  const papers = all.slice(Number(values.from ?? 0)).slice(0, Number(values.count ?? Infinity));
  writeFileSync(out, `${JSON.stringify({ features: FEATURE_NAMES, sources: SOURCES })}\n`);
  for (const [index, paper] of papers.entries()) {
    const encoded = await encoder.of(paper);
    if (!encoded) continue;
    const pool = await Pool.open(encoded, corpus, FEATURE_NAMES);
    const parts = [];
    for (const request of requestsFor(paper, bodyField(papers.at(index - 1) ?? {}), values.whole)) {
      parts.push(...(await listOf(paper, request, pool, values.whole)));
    }
    appendFileSync(out, Buffer.concat(parts.map((part) => new Uint8Array(part.buffer))));
    if ((index + 1) % 250 === 0) console.error(`${index + 1} of ${papers.length} papers`);
  }
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
