// What our scripts use of Node. Not every package of it comes with types.
declare module 'node:fs' {
    export function readFileSync(path: string): Uint8Array;
}

declare module 'node:process' {
    const process: { argv: string[]; env: Record<string, string>; exitCode: number };
    export default process;
}

declare module 'node:wasi' {
    export class WASI {
        constructor(options: {
            version: 'preview1';
            args: string[];
            env: Record<string, string>;
            preopens: Record<string, string>;
            returnOnExit: boolean;
        });
        readonly wasiImport: WebAssembly.ModuleImports;
        start(instance: WebAssembly.Instance): number;
    }
}
