import { inProject, succeeds } from './lib/project.mjs';
import { ensureBuild } from './lib/set-up.mjs';

await ensureBuild();
const given = process.argv.slice(2);
const args = given.length ? given : ['suggest', inProject('examples', 'paper.tex')];
const cwd = process.env.INIT_CWD ?? process.cwd();
process.exitCode = succeeds([process.execPath, inProject('dist', 'cli.js'), ...args], { cwd }) ? 0 : 1;
