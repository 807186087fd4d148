export { buildVsix as default } from '../../scripts/vsix.ts';
