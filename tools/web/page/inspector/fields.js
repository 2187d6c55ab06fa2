// Builds the fields for any value from the schema: a row for each key, with its lists and objects below it.
import { isObject } from '../document/tree.js';
import { html } from '../dom.js';
import { addItem, addMember } from '../editing/add.js';
import { addMotion, parallelKeys } from '../editing/blends.js';
import { clipNames, findClip } from '../editing/clips.js';
import { listOf } from '../editing/paths.js';
import { removeItem } from '../editing/remove.js';
import { numberText } from '../labels.js';
import { addEvent } from './clip-bar.js';
import { conditionEditor } from './condition.js';
import { controlFor, hasOnlyWords, isOptional, TYPES_BY_KEY } from './controls.js';
import { wordFor } from './forms.js';
import { isListOfPages, linkList } from './links.js';
import { namesFor } from './names.js';
import { converted, startingValue } from './values.js';
import { actionMenu, button, menu, noteOnRest, textBox } from './widgets.js';

/** @typedef {import('./place.js').Place} Place */
/** @typedef {import('./forms.js').Form} Form */
/** @typedef {import('./folds.js').Folds} Folds */

const MOST_ITEMS = 100;
/** These are shown even when they are not given. Other such keys are under "More". */
const USUAL_KEYS = ['motion', 'when', 'exitTime', 'duration', 'loop', 'value', 'min', 'max', 'algorithm', 'while',
    'weight', 'nodes', 'transitions', 'variables', 'clips', 'layers', 'rules', 'ik'];
/** Nearly every part may have these, so they come last. */
const METADATA_KEYS = ['description', 'meta', 'allow'];

/**
 * @param {Place} place
 * @param {Form} form
 */
function formTitle({ kind }, form) {
    /** @type {Record<string, string>} */
    const titles = { array: 'list', object: 'by name', boolean: 'true or false', integer: 'number', number: 'number' };
    if (form.enum) return form.enum.length === 1 ? form.enum[0] : 'word';
    return form.title ?? titles[form.type] ?? (kind || 'text');
}

/**
 * The shape of a tree's `argument` and `thresholds` follows from its algorithm and its motions.
 * @param {Place} place
 * @returns {boolean}
 */
function hasFixedShape({ key, owner, value }) {
    if (!owner || value === undefined) return false;
    if (typeof key === 'number') return hasFixedShape(owner);
    return ['argument', 'thresholds'].includes(key) && parallelKeys(owner.value).length > 0;
}

/**
 * An item that belongs to a motion, as a threshold does, goes by that motion's clip.
 * @param {Place} place
 */
function nameOf({ key, owner }) {
    const tree = owner?.owner?.value;
    const [first, ...others] = parallelKeys(tree);
    const motion = others.includes(`${owner?.key}`) ? tree[first][key]?.clip ?? tree[first][key] : undefined;
    const text = typeof key === 'string' ? key : typeof motion === 'string' ? motion : '';
    if (!text) return html('span', { class: 'index' }, [`${+key + 1}`]);
    return html('span', { class: 'key', title: text }, [text]);
}

/**
 * Returns the menu that changes a value's form, if it has several.
 * @param {Place} place
 */
export function formMenu(place) {
    if (place.forms.length < 2 || hasOnlyWords(place) || (place.form && hasFixedShape(place))) return [];
    const select = menu(`${place.id} form`, `Form of ${place.label}`, place.forms.map(form => ({
        text: formTitle(place, form), isChosen: form === place.form,
        choose: () => place.change(document => document.set(place.path, converted(place, form))),
    })));
    select.className = place.form?.title ? '' : 'form';
    select.title = 'Its other forms';
    return [select];
}

/**
 * A motion of a tree is moved and removed together with its threshold, or its weight.
 * @param {Place} item
 */
function itemButtons(item) {
    const [list, index] = [/** @type {Place} */ (item.owner), Number(item.key)];
    const keys = parallelKeys(list.owner?.value);
    const isParallel = keys.includes(`${list.key}`);
    const isLast = list.value.length < 2 && !isOptional(list);
    if (list.form?.minItems || hasFixedShape(list) || isLast || (isParallel && list.key !== keys[0])) return [];
    const paths = isParallel ? keys.map(key => [...list.path.slice(0, -1), key, index]) : [item.path];
    const earlier = button(`${item.id} earlier`, '↑', `Move ${item.label} up`, () =>
        item.change(document => paths.forEach(it => document.move(it, index - 1))));
    earlier.disabled = !index;
    return [earlier, button(`${item.id} remove`, '×', `Remove ${item.label}`, () => item.change(document =>
        paths.forEach(it => isOptional(list) ? removeItem(document, it) : document.remove(it))))];
}

/**
 * @param {Place} list
 * @returns {HTMLElement[]}
 */
function itemAdder(list) {
    const { session, owner, id, key } = list;
    const keys = parallelKeys(owner?.value);
    if (owner && keys[0] === key) return [clipAdder(owner)];
    if (list.form?.minItems || hasFixedShape(list) || keys.includes(`${key}`)) return [];
    const { length } = listOf(list.value);
    const likeTheLast = () => startingValue(list.child(length), list.child(length - 1).form);
    const add = () => list.path[0] === 'clips' && (key === 'events' || key === 'markers')
        ? addEvent(session, `${list.path[1]}`, key)
        : list.change(document => addItem(document, list.path, likeTheLast()));
    return [button(`${id} add`, '+', `Add to ${list.label}`, add)];
}

/**
 * Adds a clip to a blend or a random motion, or makes a blend with it.
 * @param {Place} motion
 */
function clipAdder({ session, id, path, value }) {
    return actionMenu(`${id} add`, parallelKeys(value).length ? '+ clip' : 'Blend with…',
        clipNames(session).map(text => ({ text, choose: () => addMotion(session, path, text) })));
}

/**
 * An object whose keys are the user's own, such as a mask's joints.
 * @param {Place} place
 */
export function memberRows(place) {
    const { session: { document }, path, id } = place;
    const keys = place.value ? document.keys(path).slice(0, MOST_ITEMS) : [];
    const free = namesFor(place).filter(it => !keys.includes(it));
    const isWeight = place.form?.additionalProperties.type === 'number';
    const add = (/** @type {string} */ name) =>
        place.change(() => addMember(document, path, name, isWeight ? 1 : startingValue(place.child(name))));
    const rows = keys.map(key => place.child(key)).map(member => html('div', { class: 'row' }, [
        textBox(`${member.id} key`, `Name of ${member.label}`, `${member.key}`, it => document.rename(member.path, it)),
        controlFor(member),
        button(`${member.id} remove`, '×', `Remove ${member.label}`, () => member.set(undefined)),
    ]));
    const choices = free.map(text => ({ text, choose: () => add(text) }));
    return [...rows, free.length ? actionMenu(`${id} add`, `+ ${place.kind}`, choices)
        : button(`${id} add`, '+', `Add to ${place.label}`, () => add('name'))];
}

/**
 * @param {Place} place
 * @param {Folds} folds
 * @param {HTMLElement} name
 * @returns {{beside: HTMLElement[], below: HTMLElement[]}} what stands in the key's row, and under it
 */
function contentsOf(place, folds, name) {
    const { form, value, id } = place;
    if (form?.type === 'array') {
        const items = listOf(value).slice(0, MOST_ITEMS).map((_, index) => place.child(index));
        const isTuple = form.minItems && items.length && items.every(it => it.forms.length === 1);
        if (isTuple) return { beside: items.map(it => controlFor(it)), below: [] };
        const note = noteOnRest(listOf(value).length - items.length);
        if (items.length || !form.minItems)
            return { beside: itemAdder(place), below: [...items.map(it => field(it, folds)), ...note] };
    }
    if (value === undefined && (form?.type === 'array' || form?.properties)) {
        const add = () => place.change(document => document.set(place.path, startingValue(place)));
        return { beside: [button(id, '+', `Add ${place.label}`, add)], below: [] };
    }
    if (form?.properties) return { beside: [], below: keyFields(place, folds) };
    if (form?.additionalProperties?.type) return { beside: [], below: memberRows(place) };
    return { beside: [controlFor(place, name)], below: [] };
}

/**
 * @param {Place} place
 * @param {Folds} folds
 * @returns {HTMLElement}
 */
export function field(place, folds) {
    if (isListOfPages(place)) return linkList(place, folds);
    const { key, id, value, help, fallback } = place;
    const name = nameOf(place);
    const condition = place.kind === 'condition' && conditionEditor(place);
    const { beside, below } = condition ? { beside: [condition.control], below: condition.below }
        : contentsOf(place, folds, name);
    const isRemovable = value !== undefined && isOptional(place) && !hasFixedShape(place) && !condition;
    const buttons = typeof key === 'number' ? itemButtons(place) : !isRemovable ? []
        : [button(`${id} remove`, '×', `Remove ${place.label}`, () => place.set(undefined))];
    if (key === 'motion' && value !== undefined && !parallelKeys(value).length) below.push(clipAdder(place));
    const row = html('div', { class: 'row' }, [name, ...beside, ...condition ? [] : formMenu(place), ...buttons]);
    const tip = fallback === undefined ? help : `${help} Default: ${JSON.stringify(fallback)}.`;
    const element = html('div', { class: 'field', 'data-path': id, 'data-help': tip },
        below.length ? [row, html('div', { class: 'below' }, below)] : [row]);
    element.classList.toggle('absent', value === undefined);
    for (const it of beside) it.setAttribute('aria-description', tip);
    return element;
}

/**
 * Lists the keys that suit an object. The form's menu stands for a word that tells forms apart.
 * @param {Place} place
 */
function keysOf({ form = {}, path, value }) {
    const suits = (/** @type {string} */ key) => value?.[key] !== undefined ? !wordFor(form, key)
        : path[0] !== 'variables' || (TYPES_BY_KEY[key]?.includes(value.type) ?? true);
    const own = Object.keys(form.properties).filter(key => !METADATA_KEYS.includes(key));
    const unknown = Object.keys(value ?? {}).filter(key => !Object.keys(form.properties).includes(key));
    return [...own.filter(suits), ...METADATA_KEYS.filter(key => key in form.properties), ...unknown];
}

/**
 * A variable's `value` is a bool or a number, as its type says. A clip may have its timing from elsewhere.
 * @param {Place} place
 * @param {string} key
 */
function childOf(place, key) {
    const child = place.child(key);
    const isClip = place.form?.title === 'clip';
    const clip = isClip && child.value === undefined && findClip(place.session, `${place.key}`);
    if (clip && key === 'loop') child.fallback = clip.loop;
    if (clip && key === 'duration') child.fallback = +numberText(clip.duration);
    if (place.path[0] !== 'variables' || key !== 'value') return child;
    const isBool = place.value.type === 'bool';
    const forms = child.forms.filter(it => (it.type === 'boolean') === isBool);
    return Object.assign(child, { forms, form: forms[0], fallback: isBool ? false : 0 });
}

/**
 * The keys that are given or usual come first, and the rest are folded away.
 * @param {Place} place of an object
 * @param {Folds} folds
 * @param {string[]} hidden keys that are edited elsewhere
 */
export function keyFields(place, folds, hidden = []) {
    const value = isObject(place.value) ? place.value : {};
    const keys = keysOf(place).filter(key => !hidden.includes(key));
    const isUsual = (/** @type {string} */ key) => USUAL_KEYS.includes(key) && typeof place.owner?.key !== 'number' &&
        !(place.path[0] === 'clips' && place.path.length > 2);
    const first = keys.filter(key => folds.isInFront(place.id, key,
        key in value || place.form?.required?.includes(key) || isUsual(key)));
    const rest = keys.filter(key => !first.includes(key));
    const fieldsOf = (/** @type {string[]} */ some) => some.map(key => field(childOf(place, key), folds));
    return [...fieldsOf(first), ...rest.length ? [folds.make(`${place.id} more`, ['More'], () => fieldsOf(rest))] : []];
}
