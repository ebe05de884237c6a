export { aimingLayer } from './aiming.js';
export { leftHandLayer } from './hold.js';
export { additivesLayer } from './landing.js';
export { type SkeletalControls, skeletalControls } from './skeletal-controls.js';
