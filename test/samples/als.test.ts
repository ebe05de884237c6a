import { testClipSet } from './clip-set.js';

await testClipSet('als');
