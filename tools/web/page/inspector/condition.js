// Builds a condition from menus, one test at a time. The box above them takes any condition as text.
import { html } from '../dom.js';
import { addVariable } from '../editing/add.js';
import { partsOf, RELATIONS, spelled, spliced, tokensOf } from '../editing/conditions.js';
import { addressAt } from '../editing/paths.js';
import { isBuiltIn } from '../labels.js';
import { actionMenu, button, menu, numberBox, textBox } from './widgets.js';

/** @typedef {import('./place.js').Place} Place */
/** @typedef {import('./widgets.js').Choice} Choice */

const FLOAT_STEP = 0.1;

/**
 * @param {string} name
 * @param {string} type
 */
function testOf(name, type) {
    return type === 'float' || type === 'int' ? `${spelled(name)} > 0` : spelled(name);
}

/**
 * Lists the calls that the place may make. A transition sees only earlier layers, and a rule sees all.
 * @param {Place} place
 */
function callsFor({ session: { graph }, path }) {
    const seen = path[0] === 'rules' ? graph.layers.length : Number(addressAt(path).layer[1] ?? -1) + 1;
    const nodes = graph.nodes.filter(it => it.layer < seen && !isBuiltIn(it));
    const layerOf = (/** @type {GraphNode} */ node) => spelled(graph.layers[node.layer]);
    return [...new Set([
        ...graph.windows.map(it => `window(${spelled(graph.events[it])})`),
        ...nodes.flatMap(node => node.tags.map(it => `tagged(${layerOf(node)}, ${spelled(graph.tags[it])})`)),
        ...nodes.map(it => `in(${layerOf(it)}, ${spelled(it.path, true)})`),
    ])];
}

/**
 * A new variable is named after the node that the transition leads to.
 * @param {Place} place
 * @param {(test: string) => void} add
 * @returns {Choice[]}
 */
function testChoices(place, add) {
    const { graph, document } = place.session;
    const name = `${place.owner?.value.to ?? 'variable'}`.replace(/.*\/|`/g, '');
    const types = /** @type {const} */ (['trigger', 'bool', 'float', 'int']);
    return [
        ...graph.variables.filter(it => !it.name.includes('`'))
            .map(it => ({ text: it.name, group: 'Variables', choose: () => add(testOf(it.name, it.type)) })),
        ...types.map(type => ({
            text: `New ${type}`, group: 'New variable',
            choose: () => place.change(() => add(testOf(addVariable(document, type, name), type))),
        })),
        ...callsFor(place).map(text => ({ text, group: 'Calls', choose: () => add(text) })),
    ];
}

/**
 * Returns the controls for one test. One that is not a simple comparison or a bool is only shown.
 * @param {Place} place
 * @param {string} key
 * @param {string} test
 * @param {(test: string) => void} replace
 */
function testControls({ session: { graph } }, key, test, replace) {
    const tokens = tokensOf(test);
    const [relation, number] = tokens.slice(-2);
    const typeOf = (/** @type {string | undefined} */ name) => graph.variables.find(it => it.name === name)?.type;
    const subject = (/** @type {string} */ text) => html('span', { class: 'subject', title: text }, [text]);
    const isSimple = tokens.every(it => it.text !== '&&' && it.text !== '||');
    if (isSimple && number && RELATIONS.includes(relation.text) && Number.isFinite(+number.text)) {
        const left = test.slice(0, relation.from).trim();
        return [subject(left),
            menu(`${key} relation`, `Relation for ${left}`, RELATIONS.map(text =>
                ({ text, isChosen: text === relation.text, choose: () => replace(spliced(test, relation, text)) }))),
            numberBox(`${key} number`, `Number for ${left}`, +number.text,
                typeOf(tokens[0].name) === 'int' ? 1 : FLOAT_STEP,
                it => replace(spliced(test, number, `${it ?? 0}`)))];
    }
    const plain = test.replace(/^!\s*/, '');
    const [first, second] = tokensOf(plain);
    const isCall = second?.text === '(' && ['in', 'tagged', 'window'].includes(first.text);
    if (!isSimple || !(isCall || (!second && typeOf(first?.name) === 'bool'))) return [subject(test)];
    return [subject(plain), menu(`${key} truth`, `Value for ${plain}`, [
        { text: 'is true', isChosen: test === plain, choose: () => replace(plain) },
        { text: 'is false', isChosen: test !== plain, choose: () => replace(`!${plain}`) },
    ])];
}

/**
 * A transition that is no hop needs some reason. If that is its condition, taking the last test away leaves `false`.
 * @param {Place} place
 */
function isOnlyReason({ session: { graph, paths }, owner, path }) {
    const sources = graph.transitions[paths.partAround(path).transition]?.from ?? [];
    return sources.some(it => ['plain', 'any'].includes(graph.nodes[it].kind)) &&
        owner?.value.exitTime === undefined && owner?.value.after === undefined;
}

/**
 * @param {Place} place
 * @returns {{control: HTMLElement, below: HTMLElement[]}}
 */
export function conditionEditor(place) {
    const { id, value } = place;
    const text = `${value ?? ''}`;
    const { operator, parts } = partsOf(typeof value === 'string' ? value : '');
    const write = (/** @type {string[]} */ tests, joint = operator) =>
        place.set(tests.join(` ${joint} `) || (isOnlyReason(place) ? false : undefined));
    const rows = parts.map((test, index) => {
        const key = `${id} ${index}`;
        const replace = (/** @type {string} */ it) => write(parts.map((old, at) => at === index ? it : old));
        const others = parts.filter((_, at) => at !== index);
        const remove = button(`${key} remove`, '×', `Remove the test ${test}`, () => write(others));
        return html('div', { class: 'row' }, [...testControls(place, key, test, replace), remove]);
    });
    const joints = menu(`${id} operator`, 'How the tests are joined', [['&&', 'all must hold'], ['||', 'one must hold']]
        .map(([it, words]) => ({ text: words, isChosen: it === operator, choose: () => write(parts, it) })));
    const adder = actionMenu(`${id} add`, '+ test', testChoices(place, it => write([...parts, it])));
    const control = textBox(id, place.label, text, typed => {
        const isBool = ['true', 'false'].includes(typed) && place.forms.some(it => it.type === 'boolean');
        if (isBool) place.set(typed === 'true');
        else write([typed.trim()]);
    });
    return { control, below: [...rows, html('div', { class: 'row' }, parts.length > 1 ? [adder, joints] : [adder])] };
}
