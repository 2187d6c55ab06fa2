// Checks a value against its variable's type, and sets it.
import { isFloat, wrongNumber, wrongType } from './arguments.js';
import { c } from './wasm.js';

const LEAST_INT = -(2 ** 31), MOST_INT = 2 ** 31 - 1;

/**
 * Returns the value as the number that the library takes.
 * @param {import('../index.js').Variable} variable
 * @param {any} value
 * @returns {number}
 */
export function numberFor({ name, type }, value) {
    if (type === 'float') {
        if (!isFloat(value)) throw wrongNumber(`the float '${name}'`, 'a finite number', value);
        return value;
    }
    if (type === 'int') {
        if (!Number.isInteger(value)) throw wrongNumber(`the int '${name}'`, 'a whole number', value);
        return Math.min(Math.max(value, LEAST_INT), MOST_INT);
    }
    if (typeof value !== 'boolean') throw wrongType(`the ${type} '${name}'`, 'true or false', value);
    return value ? 1 : 0;
}

/**
 * Sets a variable of any type, by the function for that.
 * @param {number} instance
 * @param {number} id
 * @param {string} type
 * @param {number} number
 */
export function assign(instance, id, type, number) {
    if (type === 'float') c.ag_set_float(instance, id, number);
    else if (type === 'int') c.ag_set_int(instance, id, number);
    else if (type === 'bool') c.ag_set_bool(instance, id, number);
    else if (number) c.ag_fire(instance, id);
    else c.ag_clear_trigger(instance, id);
}
