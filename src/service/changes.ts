import { basename } from 'node:path';
import { AuthorStyle } from '../core/author-style';
import { InputError } from '../core/errors';
import { conceptNamed, keywordFor } from '../core/subject-codes';
import type { EditPlan, Finding, Manuscript, Preview } from '../core/manuscript';
import { hasStrayBytes } from '../manuscript/stray-bytes';
import { fingerprint } from '../protocol/fingerprint';
import type { Plan } from '../protocol/places';
import type { Basis, Change, Choice } from '../protocol/requests';
import { allFindingsFor, findingsFor } from './findings';
import type { Context, ManuscriptContext, Service } from './service';
import { checklistFor } from './submission';
import { keyphrasesFor } from './suggestions';

export async function planFor(service: Service, { file, change, basis }: Choice, signal?: AbortSignal): Promise<Plan> {
  // Not every editor tells of changes on the disk, and an edit must fit the files as they are.
  service.manuscripts.outdateAll();
  const context = await service.manuscriptOf(file);
  refuseOutdated(context.snapshot.document.manuscript, basis);
  const plan = await editsFor(context, change, signal);
  const { document, places } = context.snapshot;
  const unsafe = plan.edits.find((edit) => hasStrayBytes(document.sources.get(edit.file) ?? ''));
  if (unsafe) {
    throw new InputError(
      `${basename(unsafe.file)} holds bytes that are not UTF-8, which the editor would lose. Open it in its own encoding.`,
    );
  }
  return places.plan(plan);
}

export async function previewOf(service: Service, file: string, texts: string[]): Promise<Preview> {
  const { document } = (await service.manuscriptOf(file)).snapshot;
  const previews = texts.map((text) => document.preview(text));
  const joined = (key: 'asText' | 'asMarkup'): string | undefined =>
    previews.every((one) => one[key] !== undefined) ? previews.map((one) => one[key]).join(', ') : undefined;
  return {
    asText: joined('asText'),
    asMarkup: joined('asMarkup'),
    problem: previews.find((one) => one.problem)?.problem,
  };
}

/** For a choice among suggested keyphrases. */
export function basisOf({ root, paper }: Context): Basis {
  return { root, abstract: fingerprint(paper.abstract) };
}

function refuseOutdated({ root, title, abstract }: Manuscript, basis: Basis): void {
  const changed =
    (basis.root !== root && 'paper') ||
    (basis.abstract !== undefined && basis.abstract !== fingerprint(abstract) && 'abstract') ||
    (basis.title !== undefined && basis.title !== title && 'title');
  if (changed) {
    throw new InputError(`The ${changed} has changed since this was suggested. Choose from the new suggestions.`);
  }
}

async function editsFor(context: ManuscriptContext, change: Change, signal?: AbortSignal): Promise<EditPlan> {
  const { document } = context.snapshot;
  switch (change.kind) {
    case 'add':
      return change.markup ? document.add(change.phrases, change) : additionOf(context, change.phrases);
    case 'addBest': {
      const { best } = await keyphrasesFor(context, signal);
      if (best.length === 0) throw new InputError('Nothing is worth adding. The panel has weaker phrases.');
      return additionOf(context, best);
    }
    case 'remove': {
      const { keywords } = document.manuscript;
      const index = keywords[change.index] === change.phrase ? change.index : keywords.indexOf(change.phrase);
      if (index < 0) refuseChanged();
      return document.removeAt([index]);
    }
    case 'replace':
      if (!document.manuscript.keywords.includes(change.keyword)) refuseChanged();
      return document.replace(change.keyword, change.phrase);
    case 'addCodes':
    case 'removeCodes':
      return document[change.kind](context.service.host.schemes.get(change.scheme), change.codes);
    case 'setTitle':
      return document.setTitle(change.title, change);
    case 'fix':
      // A vocabulary's findings may have been forgotten since they were shown. Only a fix that is not found waits for them.
      return (
        fixAmong(await findingsFor(context), change) ??
        fixAmong(await allFindingsFor(context), change) ??
        refuseChanged()
      );
    case 'submissionFix': {
      const found = (await checklistFor(context, change.venue)).checks.flatMap(({ findings }) => findings);
      return fixAmong(found, change) ?? refuseChanged();
    }
  }
}

function fixAmong(found: readonly Finding[], shown: { message: string; label: string }): EditPlan | undefined {
  return found
    .flatMap(({ message, fixes }) => (message === shown.message ? fixes : []))
    .find(({ label }) => label === shown.label)?.plan;
}

function refuseChanged(): never {
  throw new InputError('The list has changed since this was shown, so it was not edited.');
}

/** The terms of the class's own scheme are written in its markup, such as AASTeX's `\uat`. */
function additionOf({ service, snapshot: { document } }: ManuscriptContext, phrases: string[]): EditPlan {
  const { keywordScheme } = document.manuscript;
  const { schemes } = service.host;
  if (keywordScheme && schemes.has(keywordScheme)) {
    const scheme = schemes.get(keywordScheme);
    const codes = phrases.flatMap((phrase) => {
      const concept = conceptNamed(phrase, scheme);
      // What the author typed in other words, such as "stars: individual: Vega", stays as typed.
      return concept && [concept.label, keywordFor(keywordScheme, concept)].includes(phrase) ? concept.code : [];
    });
    if (codes.length === phrases.length) return document.addCodes(scheme, codes);
  }
  return document.add(casedForClass(phrases, document.manuscript));
}

/** An empty list has no case for suggestions to follow, so its first keywords take the one that the class asks for. */
function casedForClass(phrases: string[], { rules, title, abstract, keywords }: Manuscript): string[] {
  if (!rules?.capitalInitials || keywords.length > 0) return phrases;
  const style = new AuthorStyle({ title, abstract, known: [] });
  return phrases.map((phrase) => style.inCase(phrase, 'sentence'));
}
