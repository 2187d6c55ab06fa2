// The linter's tsc runs without three.js, so it takes all of that to be of any type.
declare module 'three';
declare module 'three/addons/*';
