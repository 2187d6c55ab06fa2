// The build writes embedded-2d.js, which holds animgraph-2d.wasm, gzipped and in base64.
declare const base64: string;
export default base64;
