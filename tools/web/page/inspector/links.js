// Lists the parts that have a page of their own in the inspector, such as nodes, transitions, variables and clips.
import { isObject, startsWith } from '../document/tree.js';
import { html } from '../dom.js';
import { addItem, addMember, addNode, addVariable, NEW_VARIABLES } from '../editing/add.js';
import { clipNames, listClipsOfSketch } from '../editing/clips.js';
import { lastOf, listOf } from '../editing/paths.js';
import { startingValue } from './values.js';
import { actionMenu, button, noteOnRest } from './widgets.js';

/** @typedef {import('./place.js').Place} Place */
/** @typedef {import('./widgets.js').Choice} Choice */

const MOST_LINKS = 500;
/** A longer list starts folded. */
const MOST_UNFOLDED = 8;

/**
 * Whether a place is a list or a collection by name, in the root, a layer or a sub-graph.
 * @param {Place} place
 */
export function isListOfPages({ owner, forms, form, key }) {
    const isCollection = forms.length === 1 && (form?.type === 'array' || form?.additionalProperties);
    const isOfScope = owner?.form?.properties?.nodes && (!owner.owner || key === 'nodes' || key === 'transitions');
    return Boolean(isCollection && isOfScope);
}

/** @param {any} nodes as a transition or a rule names them */
function nodesText(nodes) {
    return listOf(nodes).map(it => isObject(it) ? `#${it.tag}` : it).join(', ');
}

/**
 * Returns what to call a part, and a few words on it.
 * @param {Place} place
 */
export function summaryOf({ key, value, form }) {
    if (!isObject(value)) return [typeof key === 'number' ? `${value}` : key, ''];
    if (typeof key !== 'number') return [key, `${value.type ?? ''}`];
    if ('to' in value) {
        const timing = ['exitTime', 'after'].filter(it => it in value).map(it => `${it} ${value[it]}`);
        return [`${nodesText(value.from)} → ${value.to}`, [...listOf(value.when), ...timing].join(', ')];
    }
    const [first] = listOf(form?.required);
    return [`${value.name ?? value.type ?? `${first} ${nodesText(value[first])}`}`, `${value.description ?? ''}`];
}

/**
 * @param {Place} place
 * @param {HTMLElement[]} buttons
 * @param {string} text to show in place of its title
 */
export function linkRow(place, buttons = [], text = '') {
    const [title, note] = summaryOf(place);
    const open = () => place.session.select({ path: place.path });
    const link = button(`${place.id} open`, text || title, `Open ${title}`, open);
    link.className = 'link';
    link.append(html('span', { class: 'dim' }, [note && ` ${note}`]));
    link.title = link.textContent ?? '';
    return html('div', { class: 'row' }, [link, ...buttons]);
}

/**
 * Returns the choices of what to add to a layer or a sub-graph.
 * @param {Session} session
 * @param {() => Path} scope
 * @returns {Choice[]}
 */
export function nodeChoices(session, scope) {
    const { document } = session;
    const add = (/** @type {string} */ name, /** @type {any} */ value) => () =>
        session.select({ path: addMember(document, [...scope(), 'nodes'], name, value) });
    return [
        { text: 'Empty node', choose: add('node', {}) },
        { text: 'Sub-graph', choose: add('group', { nodes: {} }) },
        ...clipNames(session).map(text =>
            ({ text, group: 'Clips', choose: () => session.select({ path: addNode(document, scope(), text) }) })),
    ];
}

/**
 * @param {Session} session
 * @returns {Choice[]}
 */
export function variableChoices(session) {
    return /** @type {Array<keyof NEW_VARIABLES>} */ (Object.keys(NEW_VARIABLES)).map(type => ({
        text: type, choose: () => session.select({ path: ['variables', addVariable(session.document, type, type)] }),
    }));
}

/**
 * With a model, a new clip is a part of one of its animations.
 * @param {Session} session
 */
function addClip(session) {
    const [animation] = session.modelAnimations;
    listClipsOfSketch(session);
    return addMember(session.document, ['clips'], 'clip', animation === undefined ? 1 : { animation });
}

/**
 * A transition is added at the node that it leaves.
 * @param {Place} list
 * @returns {HTMLElement[]}
 */
function adderFor(list) {
    const { session, key, path } = list;
    const id = `${list.id} add`;
    if (key === 'transitions') return [];
    if (key === 'nodes') return [actionMenu(id, '+ node', nodeChoices(session, () => path.slice(0, -1)))];
    if (key === 'variables') return [actionMenu(id, '+ variable', variableChoices(session))];
    const isList = list.form?.type === 'array';
    const name = `${key}`.replace(/s$/, '');
    const item = list.child(isList ? listOf(list.value).length : name);
    const add = (/** @type {import('./forms.js').Form} */ form) => () => {
        let added = path;
        session.document.change(() => {
            if (key === 'clips') added = addClip(session);
            else if (isList) added = addItem(session.document, path, startingValue(item, form));
            else added = addMember(session.document, path, name, {});
        });
        session.select({ path: added });
    };
    const titled = item.forms.filter(it => it.title);
    if (titled.length < 2) return [button(id, '+', `Add to ${key}`, add(item.forms[0]))];
    return [actionMenu(id, `+ ${name}`, titled.map(form => ({ text: form.title, choose: add(form) })))];
}

/**
 * Moves an item of a list. If an item of that list is selected, it stays so.
 * @param {Session} session
 * @param {Path} path
 * @param {number} index that it is to have
 */
function moveItem(session, path, index) {
    const list = path.slice(0, -1), selected = session.selection.path ?? [];
    const order = [...listOf(session.document.get(list)).keys()];
    order.splice(index, 0, ...order.splice(Number(lastOf(path)), 1));
    session.document.move(path, index);
    if (selected.length > list.length && startsWith(selected, list))
        session.select({ path: [...list, order.indexOf(Number(selected[list.length]))] });
}

/**
 * Returns the buttons that move an item of a list to the places of two others.
 * @param {Place} item
 * @param {Array<Path | undefined>} neighbours the one before it, and the one after it
 */
export function moveButtons(item, neighbours) {
    const [title] = summaryOf(item);
    return neighbours.map((path, isLater) => {
        const direction = isLater ? 'down' : 'up';
        const element = button(`${item.id} ${direction}`, isLater ? '↓' : '↑', `Move ${title} ${direction}`, () => {
            moveItem(item.session, item.path, Number(lastOf(path ?? [])));
            element.dataset.key = `${JSON.stringify(path)} ${direction}`; // The focus moves with the item.
        });
        element.disabled = !path;
        return element;
    });
}

/**
 * @param {Place} list
 * @param {import('./folds.js').Folds} folds
 */
export function linkList(list, folds) {
    const { session, path, value } = list;
    /** @type {Array<string | number>} */
    const keys = list.key === 'clips' ? clipNames(session) : Array.isArray(value) ? [...value.keys()]
        : value ? session.document.keys(path) : [];
    const rowFor = (/** @type {string | number} */ key) => linkRow(list.child(key), typeof key !== 'number' ? []
        : moveButtons(list.child(key), [key - 1, key + 1].map(it => it in keys ? [...path, it] : undefined)));
    const build = () => [...keys.slice(0, MOST_LINKS).map(rowFor), ...noteOnRest(keys.length - MOST_LINKS)];
    const title = [`${list.key} `, html('span', { class: 'dim' }, [`${keys.length}`])];
    return html('div', { class: 'field links', 'data-path': list.id, 'data-help': list.help },
        [...adderFor(list), folds.make(list.id, title, build, keys.length <= MOST_UNFOLDED)]);
}
