import * as z from 'zod';
import { DEFAULT_TOLERANCES, type Tolerances } from './report.js';

const tolerance = (name: keyof Tolerances, what: string): z.ZodDefault<z.ZodNumber> =>
  z.number().min(0).default(DEFAULT_TOLERANCES[name]).describe(what);

export const tolerancesSchema = z.object({
  maxMillimeters: tolerance('maxMillimeters', 'how far a bone may move'),
  maxDegrees: tolerance('maxDegrees', 'how far a bone may turn'),
  maxSeconds: tolerance('maxSeconds', 'how much a length, a start, a marker or an event may shift'),
  maxPercent: tolerance('maxPercent', 'how much a scale, a morph weight or a curve may change'),
});
