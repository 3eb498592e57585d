// Keyphrases and titles from one process, as in the editor, behind the same JSON Lines as `keyphrases batch`.
import { createRequire } from 'node:module';
import { createInterface } from 'node:readline';

/** @type {typeof import('../src/api')} */
const { createSuggester } = createRequire(import.meta.url)('../dist/api.js');
const suggester = createSuggester({ device: 'cpu' });

for await (const line of createInterface({ input: process.stdin })) {
  const { title, abstract, known } = JSON.parse(line);
  const reply = await suggester.suggest({ title, abstract, keywords: known }).catch((error) => {
    if (error.name === 'InputError') return { keyphrases: [], titles: [] };
    throw error;
  });
  console.log(JSON.stringify(reply));
}
