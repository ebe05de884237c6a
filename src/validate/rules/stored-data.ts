import { clipRule } from '../rule.js';

export const storedData = clipRule({
  id: 'stored-data',
  severity: 'error',
  summary: "The curves, markers or events in a clip's extras are malformed, or of a newer version.",
  remedy: 'Correct extras.locobake of the animation, or remove it and bake again.',
  reads: 'keys',
  check({ motion: { clip } }) {
    if (clip.dataError === undefined) return [];
    return [{ what: `the stored data cannot be read: ${clip.dataError.replace(/\.$/, '')}` }];
  },
});
