import { runScript } from './script.ts';
import { buildVsix } from './vsix.ts';

runScript(buildVsix);
