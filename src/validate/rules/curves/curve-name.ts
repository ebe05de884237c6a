import { distance } from 'fastest-levenshtein';
import { wordsOf } from '../../../analysis/classify/names.js';
import { quote } from '../../../errors.js';
import { cheapest } from '../../../math/series.js';
import { clipRule } from '../../rule.js';
import { KNOWN_CURVES } from './known-curves.js';

export const curveName = clipRule({
  id: 'curve-name',
  severity: 'warning',
  summary: "A curve's name is a slip away from one that ALS or Lyra reads, so the runtime would miss it.",
  remedy: 'Rename the curve.',
  reads: 'keys',
  check({ motion }) {
    const { curves } = motion.clip.data;
    return [...curves.keys()].flatMap((name) => {
      const meant = KNOWN_CURVES.has(name) ? undefined : meantName(name);
      if (meant === undefined || curves.has(meant)) return [];
      return [{ what: `no runtime reads ${quote(name)}`, item: name, remedy: `Did you mean ${quote(meant)}?` }];
    });
  },
});

function meantName(name: string): string | undefined {
  const near = [...KNOWN_CURVES.keys()].filter((known) => isSlip(name, known));
  return cheapest(near, (known) => distance(name, known));
}

function lettersOf(name: string): string {
  return name.toLowerCase().replace(/[\s_.-]/g, '');
}

/** A name this long may have two wrong letters and still be no other word. */
const LONG_NAME = 12;

/** Case, separators, a wrong letter or two swapped. An added word or number makes a name of its own. */
function isSlip(name: string, known: string): boolean {
  const [given, wanted] = [name, known].map(lettersOf);
  if (given === wanted) return true;
  const edits = distance(given, wanted);
  if (edits > 2 || /\d/.test(name)) return false;
  const [words, knownWords] = [name, known].map((text) => wordsOf(text).trim().split(' '));
  if (words.length !== knownWords.length) return false;
  if ([...given].sort().join('') === [...wanted].sort().join('')) return true;
  // A short word with other letters is another word, as in `FootLock_C` or `Layering_Hair`.
  const changed = knownWords.filter((word, i) => word !== words[i]);
  if (changed.some((word) => word.length < 3) || (edits > 1 && changed.some((word) => word.length < 6))) return false;
  return edits === 1 || wanted.length >= LONG_NAME;
}
