import { lazy } from '../core/memo';
import { stem } from '../core/stem';
import { wordsOf } from '../core/words';
import type { Graphs } from '../runtime/graphs';
import type { ModelFolder } from '../runtime/model-folder';
import { scoreDrafts } from '../runtime/title-likelihood';
import { TitleModel } from '../runtime/title-model';
import { estimateForms } from '../runtime/title-plans';
import { searchTitles } from '../runtime/title-search';
import type { TitleModels } from './model-types';

/** For each stem, the highest probability among its uses. A word has that of its first piece. */
function selectedStems(pieces: readonly string[], selected: Float32Array): Map<string, number> {
  const byOffset = pieces.flatMap((piece, index) => Array<number>(piece.length).fill(selected[index]));
  const stems = new Map<string, number>();
  for (const { text, start } of wordsOf(pieces.join(''))) {
    stems.set(stem(text), Math.max(stems.get(stem(text)) ?? 0, byOffset[start]));
  }
  return stems;
}

export function openTitleModels(graphs: Graphs, folder: ModelFolder): TitleModels {
  const open = lazy(() => new TitleModel(graphs, folder));
  return {
    async read(paper, signal) {
      const model = open();
      const pieces = model.source(paper.abstract, paper.known);
      const source = await model.read(pieces, signal);
      const spelled = pieces.map((piece) => model.spell(piece).replace(/^<.+>$/, ' '));
      return {
        forms: await estimateForms(model, source),
        selected: source.selected ? selectedStems(spelled, source.selected) : new Map(),
        write: (plans, constraints) => searchTitles(model, source, plans, constraints),
        score: (drafts) => scoreDrafts(model, source, drafts),
      };
    },
  };
}
