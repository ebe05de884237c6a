// three.js ships no types, and the benchmarks use too little of it to install them.
declare module 'three';
