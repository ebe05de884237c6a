/** The WebAssembly that `npm run build` makes from assembly/. */
export declare const KERNELS_BASE64: string;
