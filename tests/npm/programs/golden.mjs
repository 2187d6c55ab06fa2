// Runs tests/plain/golden.c on the module that the package has started. golden.wasm holds that program and no library:
// it imports each function from the package's module, and shares its memory.
import { init } from './node_modules/animgraph/index.js';
import * as wasm from './node_modules/animgraph/lib/wasm.js';

/** The program's stack and data lie around the 16th mebibyte, so the library must not hand that out. */
const RESERVED = { from: 15 << 20, to: 20 << 20 };
const WASI_BAD_DESCRIPTOR = 8;

export async function runGolden(program) {
    await init();
    const { c, copyIn, heap, heapBytes } = wasm;
    if (wasm.allocate(RESERVED.to) > RESERVED.from) throw new Error('the module is in use already');
    let printed = '';
    const write = (file, pieces, count, written) => {
        const before = printed.length;
        for (let at = pieces; at < pieces + 8 * count; at += 8) {
            const start = heap().getUint32(at, true);
            printed += String.fromCharCode(...heapBytes().subarray(start, start + heap().getUint32(at + 4, true)));
        }
        heap().setUint32(written, printed.length - before, true);
        return 0;
    };
    const fail = () => WASI_BAD_DESCRIPTOR;
    const { instance } = await WebAssembly.instantiate(new Uint8Array(program), {
        env: new Proxy({}, { get: (_, name) => c[name.replace(/^shared_/, '')] }),
        wasi_snapshot_preview1: new Proxy({}, { get: (_, name) => name === 'fd_write' ? write : fail }),
    });
    const words = wasm.allocate(8), isa = copyIn('simd128');
    heap().setUint32(words + 4, isa, true);
    try {
        instance.exports._initialize();
        return { status: instance.exports.golden_main(2, words), printed };
    } catch (failure) {
        throw new Error(`${failure.message}\n${printed}`);
    }
}

export const fetchAndRunGolden = async () => runGolden(await (await fetch('golden.wasm')).arrayBuffer());
