// The control for a single value: a number, a switch, a word, a name or a text.
import { EditError } from '../document/document.js';
import { html } from '../dom.js';
import { addVariable } from '../editing/add.js';
import { setAlgorithm } from '../editing/blends.js';
import { clamped } from './forms.js';
import { namesFor } from './names.js';
import { makeScrubbable, menu, numberBox, textBox } from './widgets.js';

/** @typedef {import('./place.js').Place} Place */
/** @typedef {import('./widgets.js').Choice} Choice */

const FRACTION_STEP = 0.01;
/** @type {Record<string, string[]>} The keys of a variable that only some types have. */
export const TYPES_BY_KEY = {
    value: ['float', 'int', 'bool'],
    min: ['float', 'int'],
    max: ['float', 'int'],
    damping: ['float'],
    lifetime: ['trigger'],
};

/**
 * @param {Place} variable
 * @param {string} type
 */
function setType(variable, type) {
    const suits = (/** @type {[string, any]} */ [key, it]) => !TYPES_BY_KEY[key] || (TYPES_BY_KEY[key].includes(type) &&
        (type === 'bool') === (typeof it === 'boolean') && (type !== 'int' || Number.isInteger(it)));
    variable.set({ ...Object.fromEntries(Object.entries(variable.value).filter(suits)), type });
}

/**
 * Sets a word or a switch. Choosing the default takes the key out of the text. Two words decide which other keys suit.
 * @param {Place} place
 * @param {any} value
 */
function choose(place, value) {
    const { owner, key, session, path } = place;
    if (owner && key === 'type' && path[0] === 'variables') setType(owner, value);
    else if (owner && key === 'algorithm' && value) place.change(() => setAlgorithm(session, owner.path, value));
    else place.set(value === place.fallback && !isInherited(place) ? undefined : value);
}

/**
 * A clip that does not give a key may take it from its atlas, or from the clip that it replaces.
 * @param {Place} place
 */
function isInherited({ path, session }) {
    const root = session.document.value;
    return path[0] === 'clips' && (root.variants !== undefined || root.sheets !== undefined);
}

/**
 * @param {Place} place
 * @returns {Choice[]} the choice of leaving the key out, if it is left out now
 */
function emptyChoice({ value, fallback }) {
    const text = fallback === undefined ? '—' : `(${fallback})`;
    return value === undefined ? [{ text, isChosen: true, choose() {} }] : [];
}

/**
 * @param {Place} place
 * @param {any[]} words
 */
function wordMenu(place, words) {
    return menu(place.id, place.label, [...emptyChoice(place),
        ...words.map(it => ({ text: `${it}`, isChosen: it === place.value, choose: () => choose(place, it) }))]);
}

/** @param {Place} place */
function checkBox(place) {
    const box = html('input', { type: 'checkbox', 'data-key': place.id, 'aria-label': place.label });
    box.checked = place.value ?? place.fallback;
    box.addEventListener('change', () => choose(place, box.checked));
    return box;
}

/**
 * @param {Place} place
 * @param {HTMLElement} [name] which can be dragged to change the number
 */
function numberControl(place, name) {
    const { form = {}, value, fallback, owner } = place;
    const step = form.type === 'integer' || owner?.value?.type === 'int' ? 1 : FRACTION_STEP;
    const box = numberBox(place.id, place.label, value, step, number => {
        if (number !== undefined) place.set(clamped(form, number, step));
        else if (isOptional(place)) place.set(undefined);
    });
    box.placeholder = `${fallback ?? ''}`;
    if (name) {
        makeScrubbable(name, value ?? fallback ?? 0, step, (number, mergeKey) => {
            box.valueAsNumber = clamped(form, number, step);
            place.set(box.valueAsNumber, mergeKey);
        });
    }
    return box;
}

/** @param {Place} place */
export function isOptional({ owner, key }) {
    return Boolean(owner?.form?.properties) && !owner?.form?.required?.includes(key);
}

/** @param {Place} place */
function textControl(place) {
    const box = textBox(place.id, place.label, place.value ?? '', text =>
        place.set(text || (isOptional(place) ? undefined : text)));
    box.placeholder = `${place.fallback ?? ''}`;
    return box;
}

/** @param {Place} place */
function nameMenu(place) {
    const { value, kind, session } = place;
    const names = [...new Set([...namesFor(place), ...value === undefined ? [] : [value]])];
    if (!names.length && kind !== 'variable') return textControl(place);
    const addFloat = () => place.change(document =>
        document.set(place.path, addVariable(session.document, 'float', place.label.replace(' ', ''))));
    const typeName = () => {
        const box = textControl(place);
        select.dispatchEvent(new CustomEvent('typing', { bubbles: true }));
        select.replaceWith(box);
        box.focus();
    };
    const select = menu(place.id, place.label, [
        ...emptyChoice(place),
        ...names.map(it => ({ text: it, isChosen: it === value, choose: () => place.set(it) })),
        kind === 'variable' ? { text: 'New float', group: 'Other', choose: addFloat }
            : { text: 'Type a name…', group: 'Other', choose: typeName },
    ]);
    return select;
}

/**
 * A value that the schema leaves open, or that has none of its forms, is shown as JSON.
 * @param {Place} place
 */
function jsonBox(place) {
    const box = textBox(place.id, place.label, JSON.stringify(place.value) ?? '', text => {
        let value;
        try {
            value = text.trim() ? JSON.parse(text) : undefined;
        } catch {
            throw new EditError(`'${place.label}' takes JSON, such as {"final": true}.`);
        }
        place.set(value);
    });
    box.placeholder = 'JSON';
    return box;
}

/**
 * Whether all of a place's forms fit in one menu.
 * @param {Place} place
 */
export function hasOnlyWords({ forms }) {
    return forms.length > 0 && forms.every(it => it.enum || it.type === 'boolean');
}

/**
 * @param {Place} place
 * @param {HTMLElement} [name] the key's name beside it
 */
export function controlFor(place, name) {
    const { form, forms, fallback } = place;
    if (!form?.type || form.type === 'object' || form.type === 'array') return jsonBox(place);
    if (hasOnlyWords(place) && forms.length > 1) return wordMenu(place, forms.flatMap(it => it.enum ?? [true, false]));
    if (form.type === 'boolean') return fallback === undefined ? wordMenu(place, [true, false]) : checkBox(place);
    if (form.enum) return wordMenu(place, form.enum);
    if (form.type !== 'string') return numberControl(place, name);
    return place.kind ? nameMenu(place) : textControl(place);
}
