// What our scripts use of Node. Not every package of it comes with types.
declare module 'node:buffer' {
    export interface Buffer extends Uint8Array {
        readUInt32LE(offset: number): number;
        writeUInt32LE(value: number, offset: number): void;
        writeBigUInt64LE(value: bigint, offset: number): void;
    }
    export const Buffer: {
        alloc(size: number): Buffer;
        concat(parts: Uint8Array[]): Buffer;
        from(contents: string | Uint8Array): Buffer;
        from(memory: ArrayBuffer, offset: number, size?: number): Buffer;
    };
}

declare module 'node:fs' {
    import { Buffer } from 'node:buffer';

    type Path = string | Buffer | URL;
    type Stat = (path: Path, options: { bigint: true }) => Record<'dev' | 'ino' | 'size' | 'mode', bigint>;
    type RealPath = (path: Path, encoding: 'buffer') => Buffer;

    export const constants: { W_OK: number };
    export const statSync: Stat, lstatSync: Stat, realpathSync: RealPath & { native: RealPath };
    export function accessSync(path: Path, mode: number): void;
    export function closeSync(descriptor: number): void;
    export function existsSync(path: Path): boolean;
    export function fchmodSync(descriptor: number, mode: number): void;
    export function mkdirSync(path: Path): void;
    export function openSync(path: Path, flags: string, mode?: number): number;
    export function readdirSync(path: Path, encoding: 'buffer'): Buffer[];
    export function readFileSync(path: Path): Uint8Array;
    export function readSync(descriptor: number, into: Buffer, offset: number, size: number, position: null): number;
    export function renameSync(from: Path, to: Path): void;
    export function unlinkSync(path: Path): void;
    export function writeSync(descriptor: number, bytes: Buffer, offset: number): number;
}

declare module 'node:process' {
    type Stream = { write(bytes: Uint8Array): void };
    const process: {
        argv: string[];
        env: Record<string, string>;
        exitCode: number;
        platform: string;
        stdout: Stream;
        stderr: Stream;
    };
    export default process;
}

declare module 'node:tty' {
    export function isatty(descriptor: number): boolean;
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
