import { findings } from '../advice';
import { AuthorStyle } from '../core/author-style';
import { InputError } from '../core/errors';
import type { EditPlan, Manuscript, ManuscriptDocument, Span } from '../core/manuscript';
import { occurrences } from '../core/occurrences';
import { fingerprint } from '../protocol/fingerprint';
import type { Place } from '../protocol/places';
import type { Basis, Change } from '../protocol/worker';
import type { Handlers } from './serve';
import { openSource, paperOf } from './source';

/** The calls that load no model. */
export const manuscriptCalls: Pick<Handlers, 'read' | 'plan' | 'locate'> = {
  async read({ source, disabled }) {
    const { document, places } = openSource(source);
    const { root, title, abstract, keywords, abstractLookedFor, rules, ...manuscript } = document.manuscript;
    const placeOf = (span?: Span): Place | undefined => span && places.of(span);
    return {
      root,
      files: [...document.sources.keys()],
      title,
      abstract,
      keywords,
      abstractLookedFor,
      rules,
      paper: paperOf(document.manuscript),
      places: {
        title: placeOf(manuscript.titleSpan),
        abstract: placeOf(manuscript.abstractSpan),
        list: placeOf(manuscript.list?.span),
      },
      findings: (await findings(document, { disabled })).map((finding) => places.finding(finding)),
    };
  },

  plan({ source, change, basis }) {
    const { document, places } = openSource(source);
    if (basis) refuseOutdated(document.manuscript, basis);
    return places.plan(planOf(document, change));
  },

  locate({ source, phrase }) {
    const { document, places } = openSource(source);
    const { abstractSpan, titleSpan } = document.manuscript;
    const fields = [abstractSpan, titleSpan].filter((span) => span !== undefined);
    const found = fields.flatMap(({ file, start, end }) =>
      occurrences(document.sources.get(file)?.slice(start, end) ?? '', phrase).map((match) => ({
        file,
        start: start + match.start,
        end: start + match.end,
      })),
    );
    // A phrase that comes out of a macro or an accent command has no place of its own.
    return (found.length > 0 ? found : fields.slice(0, 1)).map((span) => places.of(span));
  },
};

function refuseOutdated(manuscript: Manuscript, basis: Basis): void {
  const changed =
    basis.abstract !== undefined && basis.abstract !== fingerprint(manuscript.abstract)
      ? 'abstract'
      : basis.title !== undefined && basis.title !== manuscript.title && 'title';
  if (changed) {
    throw new InputError(`The ${changed} has changed since this was suggested. Choose from the new suggestions.`);
  }
}

/** An empty list has no case for suggestions to follow, so its first keywords take the one that the class asks for. */
function casedForClass(phrases: string[], manuscript: Manuscript): string[] {
  if (!manuscript.rules?.capitalInitials || manuscript.keywords.length > 0) return phrases;
  const style = new AuthorStyle(paperOf(manuscript));
  return phrases.map((phrase) => style.inCase(phrase, 'sentence'));
}

function planOf(document: ManuscriptDocument, change: Change): EditPlan {
  switch (change.kind) {
    case 'add':
      return document.add(casedForClass(change.phrases, document.manuscript));
    case 'remove':
      return document.remove([change.phrase]);
    case 'setTitle':
      return document.setTitle(change.title);
  }
}
