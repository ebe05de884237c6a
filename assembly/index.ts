// The pose jobs, in AssemblyScript. scripts/build-kernels.js compiles them, and src/runtime/pose/kernels.ts types them.
export { applyAdditive, subtract } from './additive';
export { accumulate, copy, mix, normalize, scale } from './blend';
export { addCurves, clearCurves, copyCurves, layerCurves } from './curves';
export { addOffsets, takeOffsets } from './inertialize';
export { layerInLocalSpace, layerInMeshSpace } from './layer';
export { setCurveCount, setTree } from './layout';
export { toModel } from './model';
export { sample } from './sample';
