// The "Why not?" panel: the library's reasons against each candidate, and the tests of the selected transition.
import { find, html, keepRows, setText } from './dom.js';
import { ENTRY_OFFSET } from './drawing.js';
import { numberText, shortened, transitionName, transitionText } from './labels.js';

/** @typedef {[string, string]} Line A CSS class and a text. */

const MOST_CANDIDATES = 24;
const MOST_IN_MENU = 4000;
const MOST_TESTS = 40;

/**
 * @param {Variable} variable
 * @param {number} value
 */
function valueText({ name, type }, value) {
    const words = type === 'trigger' ? ['not fired', 'fired'] : type === 'bool' ? ['false', 'true'] : null;
    return `${name} is ${words ? words[+(value !== 0)] : numberText(value)}`;
}

/**
 * Says what one side of a test is now. The text is empty for a number.
 * @param {Session} session
 * @param {Operand} side
 */
function operandText({ graph, history }, { variable, call, value, arguments: [layer] }) {
    if (call === 'length') return `the length is ${numberText(value)}`;
    if (call === 'window') return value ? 'it is open' : 'it is closed';
    if (call) return `${graph.layers[layer]} is in ${graph.nodes[history.output.layers[layer].node].path}`;
    return variable < 0 ? '' : valueText(graph.variables[variable], value);
}

/**
 * @param {Session} session
 * @param {number} transition
 * @returns {Line[]}
 */
function testLines(session, transition) {
    return session.engine.tests(transition).slice(0, MOST_TESTS).map(it => {
        const values = [it.left, it.right].map(side => operandText(session, side)).filter(part => part).join(', ');
        const text = `${it.holds ? '✓' : '✗'} ${it.text}${values && ` (${values})`}`;
        return [it.holds ? 'good' : it.toBlame ? 'bad' : 'dim', text];
    });
}

/**
 * If `node` is a sub-graph or its exit, this lists the conditions of the hops that lead on from there.
 * @param {Session} session
 * @param {number} node
 * @returns {Line[]}
 */
function routeLines(session, node) {
    const { graph } = session;
    const { kind, parent } = graph.nodes[node];
    const source = kind === 'sub-graph' ? node + ENTRY_OFFSET : kind === 'exit' ? parent : -1;
    const hops = [...graph.transitions.entries()].filter(([, it]) => it.when && it.from.includes(source));
    return hops.slice(0, MOST_CANDIDATES).flatMap(([id, it]) =>
        [/** @type {Line} */ (['dim', transitionName(graph, it)]), ...testLines(session, id)]);
}

/**
 * @param {Session} session
 * @param {Candidate[]} candidates
 * @returns {Line[]}
 */
function detailLines(session, candidates) {
    const { graph, history, layer, transition: id } = session;
    if (id < 0) return [];
    const transition = graph.transitions[id];
    const candidate = candidates.find(it => it.transition === id);
    const source = graph.nodes[transition.from[0]];
    const isHop = source.kind === 'sub-graph' || (source.kind === 'entry' && source.parent >= 0);
    const summary = candidate ? candidate.why
        : isHop ? 'It is tried only on the way through its sub-graph.'
            : `It does not leave the current node, ${graph.nodes[history.output.layers[layer].node].path}.`;
    return [['dim', transitionText(graph, transition)], ...testLines(session, id),
        ...routeLines(session, transition.to), [candidate && candidate.holds ? 'good' : '', summary]];
}

/**
 * If there are too many candidates to list, those from an any are dropped first.
 * @param {Session} session
 * @param {Candidate[]} candidates
 */
function listed({ graph, history, layer }, candidates) {
    const node = history.output.layers[layer].node;
    const first = candidates.filter(it => it.holds || graph.transitions[it.transition].from.includes(node));
    const kept = new Set([...new Set([...first, ...candidates])].slice(0, MOST_CANDIDATES));
    return candidates.filter(it => kept.has(it));
}

/**
 * @param {Session} session
 * @param {HTMLSelectElement} menu
 */
function fillMenu({ graph, layer }, menu) {
    menu.replaceChildren(html('option', { value: -1 }, ['Choose a transition, or click its arrow']));
    for (const [value, it] of graph.transitions.entries()) {
        if (graph.nodes[it.to].layer !== layer || menu.length > MOST_IN_MENU) continue;
        const text = `${transitionName(graph, it)}${it.when ? `: ${it.when}` : ''}`;
        menu.append(html('option', { value }, [shortened(text, 90)]));
    }
}

/** @param {Session} session */
export function whyPanel(session) {
    const { graph } = session;
    const menu = find('#why select', HTMLSelectElement);
    const [detail, list] = [find('#why .detail', HTMLElement), find('#why .candidates', HTMLElement)];
    menu.addEventListener('change', () => session.change({ transition: Number(menu.value) }));
    const makeRow = () => {
        const button = html('button', {}, [html('span'), html('span')]);
        button.addEventListener('click', () => session.change({ transition: Number(button.value) }));
        return html('li', {}, [button]);
    };
    let [shownLayer, shownTransition] = [-1, -1];
    return () => {
        if (shownLayer !== session.layer) fillMenu(session, menu);
        const isAnother = shownTransition !== session.transition;
        if (shownLayer !== session.layer || isAnother) menu.value = `${session.transition}`;
        if (isAnother && session.transition >= 0) menu.scrollIntoView({ block: 'nearest' });
        [shownLayer, shownTransition] = [session.layer, session.transition];
        const candidates = session.engine.candidates(session.layer);
        const lines = detailLines(session, candidates);
        keepRows(detail, lines.length, () => html('p')).forEach((row, index) => {
            row.className = lines[index][0];
            setText(row, lines[index][1]);
        });
        const shown = listed(session, candidates);
        const more = candidates.length - shown.length;
        setText(find('#why .more', HTMLElement), more ? `${more} more are in the menu above.` : '');
        keepRows(list, shown.length, makeRow).forEach((row, index) => {
            const { transition, holds, why } = shown[index];
            const button = /** @type {HTMLButtonElement} */ (row.children[0]);
            button.value = `${transition}`;
            button.setAttribute('aria-pressed', `${transition === session.transition}`);
            button.children[1].className = holds ? 'good' : 'dim';
            setText(button.children[0], transitionName(graph, graph.transitions[transition]));
            setText(button.children[1], shortened(why, 200));
        });
    };
}
