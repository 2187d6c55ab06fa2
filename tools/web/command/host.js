// Implements host.h with Node's calls.
import { Buffer } from 'node:buffer';
import * as fs from 'node:fs';
import { isatty } from 'node:tty';
import { codeOf, isWindows, returningErrno } from './errors.js';
import { hasMetClosedPipe, STANDARD_ERROR, STANDARD_INPUT, STANDARD_OUTPUT } from './streams.js';

/** @typedef {import('./memory.js').Memory} Memory */

const PERMISSION_BITS = 0o777, NEW_FILE_MODE = 0o666;
const RANDOM_DIGITS = 6, MOST_TRIES = 100;
const STREAM_PATHS = new Map([
    ['/dev/stdin', STANDARD_INPUT], ['/dev/stdout', STANDARD_OUTPUT], ['/dev/stderr', STANDARD_ERROR],
]);

/**
 * Some drives of Windows cannot do the system's own call.
 * @param {Buffer} path
 */
function realPath(path) {
    try {
        return fs.realpathSync.native(path, 'buffer');
    } catch (error) {
        if (!isWindows) throw error;
        return fs.realpathSync(path, 'buffer');
    }
}

/**
 * Changes the end of `name` until that is no file's, and returns a descriptor.
 * @param {Buffer} name
 */
function createUnique(name, mode = NEW_FILE_MODE) {
    for (let tries = 1; ; tries++) {
        const digits = Math.floor(Math.random() * 36 ** RANDOM_DIGITS).toString(36).padStart(RANDOM_DIGITS, '0');
        name.set(Buffer.from(digits), name.length - RANDOM_DIGITS);
        try {
            return fs.openSync(name, 'wx', mode);
        } catch (error) {
            if (codeOf(error) !== 'EEXIST' || tries === MOST_TRIES) throw error;
        }
    }
}

/**
 * As create_replacement in system.h.
 * @param {Buffer} name @param {Buffer} target
 */
function createReplacement(name, target) {
    if (!fs.existsSync(target)) return createUnique(name);
    fs.accessSync(target, fs.constants.W_OK);
    const mode = Number(fs.statSync(target, { bigint: true }).mode) & PERMISSION_BITS;
    const descriptor = createUnique(name, mode);
    try {
        fs.fchmodSync(descriptor, mode); // for the bits that the umask has taken
    } catch (error) {
        // Some file systems have no modes.
    }
    return descriptor;
}

/** @param {Memory} memory */
function fileCalls(memory) {
    /** @param {number} path @param {number} mode */
    const open = (path, mode) => fs.openSync(memory.string(path), String.fromCharCode(mode));
    return returningErrno(-1, {
        describe(path, followsLink, result) {
            const file = (followsLink ? fs.statSync : fs.lstatSync)(memory.string(path), { bigint: true });
            const fields = BigUint64Array.of(file.dev, file.ino, file.size, file.mode);
            fields.forEach((field, index) => memory.bytes(result).writeBigUInt64LE(field, index * 8));
        },
        realPath: (path, result) => memory.giveStrings(result, [realPath(memory.string(path))]),
        listFolder(path, result) {
            memory.giveStrings(result, [...fs.readdirSync(memory.string(path), 'buffer'), Buffer.alloc(0)]);
        },
        open,
        openDescriptor(path, mode) {
            const standard = STREAM_PATHS.get(memory.string(path).toString());
            return standard === undefined ? open(path, mode) : standard;
        },
        createReplacement(name, target) {
            return createReplacement(memory.bytes(name, memory.string(name).length), memory.string(target));
        },
        makeFolder: (path) => fs.mkdirSync(memory.string(path)),
        move: (from, to) => fs.renameSync(memory.string(from), memory.string(to)),
        remove: (path) => fs.unlinkSync(memory.string(path)),
    });
}

/** @param {Memory} memory */
export function hostCalls(memory) {
    return {
        ...fileCalls(memory),
        isWindows: () => isWindows,
        isTerminal: isatty,
        hasMetClosedPipe,
        /** @param {number} route */
        callWithEscape(route) {
            try {
                memory.exports.run_work(route);
                return true;
            } catch (thrown) {
                if (thrown !== route) throw thrown;
                return false;
            }
        },
        /** @param {number} route */
        escape(route) {
            throw route;
        },
    };
}
