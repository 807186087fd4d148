import { enableCompileCache } from 'node:module';

// The cache applies only to modules that are loaded afterwards, hence the dynamic import.
enableCompileCache();
await import('./program.ts');
