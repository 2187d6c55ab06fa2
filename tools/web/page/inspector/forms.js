// The forms that the schema allows a value, and which of them a value has.
import { isObject } from '../document/tree.js';

/**
 * One alternative of a schema. `title` names an object that has a table of keys, such as "blend tree".
 * @typedef {Record<string, any>} Form
 */

/**
 * @param {any} schema the whole
 * @param {any} part
 * @returns {Form[]}
 */
export function formsOf(schema, part) {
    if (!isObject(part)) return [];
    if (part.anyOf) return part.anyOf.flatMap((/** @type {any} */ it) => formsOf(schema, it));
    if (!part.$ref) return [part];
    const definition = schema.definitions[decodeURIComponent(part.$ref.split('/').pop())];
    return [{ ...definition, title: definition.description.replace(/^An? |\.$/g, '') }];
}

/**
 * Returns the part of the schema for a key of an object, or for an item of a list.
 * @param {Form | undefined} form
 * @param {string | number} key
 */
export function partAt(form, key) {
    if (form?.properties) return Object.keys(form.properties).includes(`${key}`) ? form.properties[key] : undefined;
    return form?.items ?? form?.additionalProperties;
}

/**
 * Forms with the same keys are told apart by a word that is also in their title, as an IK solver's `type` is.
 * @param {Form} form
 * @param {string} key
 * @returns {string | undefined}
 */
export function wordFor(form, key) {
    return form.properties[key].enum?.find((/** @type {string} */ word) => form.title?.startsWith(word));
}

/**
 * @param {Form} form
 * @param {any} value
 */
export function hasType(form, value) {
    if (form.enum && !form.enum.includes(value)) return false;
    const type = Array.isArray(value) ? 'array' : value === null ? 'null' : typeof value;
    return !form.type || form.type.replace('integer', 'number') === type;
}

/**
 * Counts what speaks against an object's having a form.
 * @param {Form} form
 * @param {any} value
 */
function mismatches(form, value) {
    if (!form.properties) return 0;
    const isWrong = (/** @type {string} */ key) =>
        !partAt(form, key) || (wordFor(form, key) ?? value[key]) !== value[key];
    const missing = (form.required ?? []).filter((/** @type {string} */ key) => value[key] === undefined);
    return Object.keys(value).filter(isWrong).length + missing.length;
}

/**
 * @param {Form[]} forms
 * @param {any} value
 * @returns {Form | undefined} the one that suits the value best
 */
export function formOf(forms, value) {
    return forms.filter(it => hasType(it, value)).sort((a, b) => mismatches(a, value) - mismatches(b, value))[0];
}

/**
 * Brings a number into a form's range. An end that the range leaves out is missed by `step`.
 * @param {Form} form
 * @param {number} number
 * @param {number} step
 */
export function clamped(form, number, step) {
    const rounded = form.type === 'integer' ? Math.round(number) : number;
    if (rounded <= form.exclusiveMinimum) return form.exclusiveMinimum + step;
    if (rounded >= form.exclusiveMaximum) return form.exclusiveMaximum - step;
    if (rounded === form.not?.const) return rounded + step;
    return Math.max(form.minimum ?? -Infinity, Math.min(rounded, form.maximum ?? Infinity));
}
