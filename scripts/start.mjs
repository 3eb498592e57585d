import { inProject, succeeds, userFolder } from './lib/project.mjs';
import { ensureBuild } from './lib/set-up.mjs';

await ensureBuild();
const given = process.argv.slice(2);
const args = given.length ? given : ['suggest', inProject('examples', 'paper.tex')];
process.exitCode = succeeds([process.execPath, inProject('dist', 'cli.js'), ...args], { cwd: userFolder }) ? 0 : 1;
