export { InputError } from './errors.js';
export { type Curve, curveValueAt } from './math/curve.js';
