import { writeFileSync } from 'node:fs';
import { generateMannequin } from './mannequin.js';

const { glb, truth } = await generateMannequin();
writeFileSync(new URL('../mannequin.glb', import.meta.url), glb);
console.log(`sample-assets/mannequin.glb: ${Object.keys(truth).length} clips, ${Math.round(glb.length / 1000)} kB`);
