import { packageProgram, runAll } from './lib/project.mjs';
import { ensurePackages, ensurePython } from './lib/set-up.mjs';

ensurePackages();
const python = ensurePython('training/requirements.txt');
runAll({
  ESLint: () => [...packageProgram('eslint'), '--max-warnings', '0', '.'],
  Prettier: () => [...packageProgram('prettier'), '--check', '.'],
  tsc: () => packageProgram('typescript', 'tsc'),
  Ruff: () => [python, '-m', 'ruff', 'check', '.'],
  'Ruff format': () => [python, '-m', 'ruff', 'format', '--check', '.'],
  mypy: () => [python, '-m', 'mypy', 'training', 'bench', '.ci'],
});
