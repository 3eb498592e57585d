import { findings } from '../advice';
import { messageOf } from '../core/errors';
import type { Finding } from '../core/manuscript';
import type { Snapshot } from './manuscripts';
import type { ManuscriptContext, Service } from './service';

type Outside = { keyword: string; nearest: string[] }[];

const found = new WeakMap<Snapshot, Promise<Finding[]>>();

/** Never waits for a model: what a vocabulary adds comes later, with a refresh. */
export function findingsFor({ service, snapshot, settings }: ManuscriptContext): Promise<Finding[]> {
  const { vocabulary, disabled } = settings;
  const known =
    found.get(snapshot) ??
    findings(snapshot.document, {
      disabled,
      outsideVocabulary: vocabulary && (async (keywords) => outsideSoFar(service, snapshot, keywords, vocabulary.file)),
    });
  found.set(snapshot, known);
  return known;
}

/** The same, once a vocabulary's findings are in. */
export function allFindingsFor({ service, snapshot, settings }: ManuscriptContext): Promise<Finding[]> {
  const { vocabulary, disabled } = settings;
  return findings(snapshot.document, {
    disabled,
    outsideVocabulary: vocabulary && ((keywords) => outside(service, keywords, vocabulary.file)),
  });
}

const questionOf = (keywords: readonly string[], file: string): unknown => ['outsideVocabulary', keywords, file];

function outside(service: Service, keywords: readonly string[], file: string): Promise<Outside> {
  return service.remember(questionOf(keywords, file), () => service.host.engine.outsideVocabulary(keywords, file));
}

function outsideSoFar(service: Service, snapshot: Snapshot, keywords: readonly string[], file: string): Outside {
  const { host } = service;
  const known = keywords.length > 0 ? service.recall<Outside>(questionOf(keywords, file)) : [];
  if (known) return known;
  outside(service, keywords, file).then(
    () => {
      found.delete(snapshot);
      host.refresh();
    },
    (error) => host.log(`Checking ${snapshot.entry}: ${messageOf(error)}`),
  );
  return [];
}
