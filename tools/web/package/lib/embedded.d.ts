// The build writes embedded.js, which holds animgraph.wasm, gzipped and in base64.
declare const base64: string;
export default base64;
