// Makes the value that a new key starts with, and carries a value over into another form.
import { isObject } from '../document/tree.js';
import { addVariable } from '../editing/add.js';
import { makeBlend, motionsOf } from '../editing/blends.js';
import { freeName, layerNames, listOf } from '../editing/paths.js';
import { clamped, hasType, partAt, wordFor } from './forms.js';
import { namesFor } from './names.js';
import { Place } from './place.js';

/** @typedef {import('./forms.js').Form} Form */

/**
 * The place that a key or an item would have if its owner had another form.
 * @param {Place} owner
 * @param {Form} form
 * @param {string | number} key
 */
function placeIn(owner, form, key) {
    return new Place(owner.session, owner, [...owner.path, key], partAt(form, key));
}

/**
 * The items of a list get different names, where there are enough.
 * @param {Place} place
 */
function startingText(place) {
    const { session: { document }, key, kind, path } = place;
    if (kind === 'condition') return 'true';
    if (key === 'name') return path[0] === 'layers' ? freeName('layer', layerNames(document.value)) : 'name';
    const names = namesFor(place);
    if (names.length) return names[typeof key === 'number' ? key % names.length : 0];
    if (kind === 'variable') return addVariable(document, 'float', place.label.replace(' ', ''));
    return kind.replace('own ', '');
}

/**
 * It may add a variable, so call it within a change.
 * @param {Place} place
 * @param {Form | undefined} form
 * @returns {any}
 */
export function startingValue(place, form = place.startingForm) {
    if (!form?.type) return {};
    if (place.fallback !== undefined && hasType(form, place.fallback)) return place.fallback;
    const start = (/** @type {string | number} */ key) => startingValue(placeIn(place, form, key));
    switch (form.type) {
    case 'boolean': return true;
    case 'string': return form.enum ? form.enum[0] : startingText(place);
    case 'array': return Array.from({ length: form.minItems ?? 1 }, (_, index) => start(index));
    case 'object': return Object.fromEntries(listOf(form.required).map(key => [key, wordFor(form, key) ?? start(key)]));
    default: return clamped(form, 0, 1);
    }
}

/**
 * Keys that both forms have are kept. A short form is the value of the first key that the long form requires.
 * @param {Place} place
 * @param {Form} form
 */
function convertedToObject(place, form) {
    const { value } = place;
    const start = startingValue(place, form);
    if (!form.properties) return Object.fromEntries(listOf(value).map(it => [it, 1]));
    const [first] = listOf(form.required);
    if (!isObject(value)) {
        const isShortForm = first && value !== undefined && placeIn(place, form, first).kind === place.kind &&
            placeIn(place, form, first).forms.some(it => hasType(it, value));
        return isShortForm ? { ...start, [first]: value } : start;
    }
    const fits = (/** @type {[string, any]} */ [key, it]) => partAt(form, key) && !wordFor(form, key) &&
        (!Array.isArray(it) || (form.properties[key].minItems ?? it.length) === it.length);
    return { ...start, ...Object.fromEntries(Object.entries(value).filter(fits)) };
}

/**
 * @param {Place} place of a motion
 * @param {Form} form
 */
function convertedMotion({ session, value }, form) {
    let motions = motionsOf(session, value);
    if (partAt(form, 'motions')) return makeBlend(session, motions);
    if (partAt(form, 'random')) return { random: motions };
    while (motionsOf(session, motions[0])[0] !== motions[0]) motions = motionsOf(session, motions[0]);
    const clip = motions[0].clip ?? motions[0];
    return form.type === 'string' ? clip : { clip };
}

/**
 * Returns the place's value in another form. It may add a variable, so call it within a change.
 * @param {Place} place
 * @param {Form} form
 */
export function converted(place, form) {
    const { value } = place;
    if (place.forms.some(it => it.properties?.motions)) return convertedMotion(place, form);
    if (form.type === 'object') return convertedToObject(place, form);
    if (form.type === 'array') {
        const items = isObject(value) && !place.form?.properties ? Object.keys(value) : listOf(value);
        const fitting = items.filter(item => placeIn(place, form, 0).forms.some(it => hasType(it, item)));
        if (!fitting.length) return startingValue(place, form);
        return form.minItems ? Array(form.minItems).fill(fitting[0]) : fitting;
    }
    const [first] = isObject(value) ? listOf(place.form?.required).map(key => value[key]) : listOf(value);
    const isSameKind = !isObject(value) || place.child(listOf(place.form?.required)[0] ?? '').kind === place.kind;
    return first !== undefined && isSameKind && hasType(form, first) ? first : startingValue(place, form);
}
