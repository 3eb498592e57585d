import { fail, packageProgram, succeeds } from './lib/project.mjs';
import { ensureBuild } from './lib/set-up.mjs';

await ensureBuild();
if (!succeeds([...packageProgram('typescript', 'tsc'), '--project', 'tsconfig.api.json'])) {
  fail("The API's declarations could not be written.");
}
