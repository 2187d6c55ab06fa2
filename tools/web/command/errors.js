// Turns the errors of Node's file calls into the errno values of WASI.
import process from 'node:process';

export const isWindows = process.platform === 'win32';

/** @type {Record<string, number>} */
export const ERRNO = {
    EACCES: 2, EBADF: 8, EBUSY: 10, EDQUOT: 19, EEXIST: 20, EFBIG: 22, EINVAL: 28, EIO: 29, EISDIR: 31, ELOOP: 32,
    EMFILE: 33, ENAMETOOLONG: 37, ENFILE: 41, ENOENT: 44, ENOMEM: 48, ENOSPC: 51, ENOSYS: 52, ENOTDIR: 54, ENXIO: 60,
    EPERM: 63, EPIPE: 64, EROFS: 69, ESPIPE: 70, EXDEV: 75,
};

/**
 * Returns a name such as 'ENOENT'. An error without one is a bug, and is thrown again.
 * @param {unknown} error
 */
export function codeOf(error) {
    const { code } = /** @type {{ code?: string }} */ (error);
    if (!code) throw error;
    return isWindows && code === 'EPERM' ? 'EACCES' : code;
}

/**
 * Wraps each call, so that it returns its errno times `sign` if it throws, and 0 if it returns nothing.
 * @param {1 | -1} sign @param {Record<string, (...values: number[]) => number | boolean | void>} calls
 */
export function returningErrno(sign, calls) {
    /** @param {(...values: number[]) => number | boolean | void} call */
    const wrap = (call) => (/** @type {number[]} */ ...values) => {
        try {
            return call(...values) || 0;
        } catch (error) {
            return sign * (ERRNO[codeOf(error)] || ERRNO.EIO);
        }
    };
    return Object.fromEntries(Object.entries(calls).map(([name, call]) => [name, wrap(call)]));
}
