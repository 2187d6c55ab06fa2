// The "Why not?" panel: the library's reasons against each candidate, and the tests of the selected transition.
import { find, html, keepRows, setText } from './dom.js';
import { gatewayAfter } from './diagram/drawing.js';
import { floatText, ownName, sharedPath, shortened, transitionName, transitionText } from './labels.js';

/** @typedef {[string, string]} Line A CSS class and a text. */

const MOST_CANDIDATES = 24;
const MOST_IN_MENU = 4000;
const MOST_TESTS = 40;
/** These are the characters that the menu shows of each node's path, and of a condition. */
const [LONGEST_PATH, LONGEST_CONDITION] = [40, 80];

/**
 * @param {Variable} variable
 * @param {number} value
 */
function valueText({ name, type }, value) {
    const words = type === 'trigger' ? ['not fired', 'fired'] : type === 'bool' ? ['false', 'true'] : null;
    return `${name} is ${words ? words[+(value !== 0)] : type === 'int' ? value : floatText(value)}`;
}

/**
 * Says what one side of a test is now. The text is empty for a number.
 * @param {Session} session
 * @param {Operand} side
 */
function operandText({ graph, history }, { variable, call, value, arguments: [layer] }) {
    if (call === 'length') return `the length is ${floatText(value)}`;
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
    const source = gatewayAfter(graph, node);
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
    const { graph, history, layer, selection: { transition: id } } = session;
    if (id < 0) return [];
    const transition = graph.transitions[id];
    const candidate = candidates.find(it => it.transition === id);
    const source = graph.nodes[transition.from[0]];
    const isHop = source.kind === 'sub-graph' || (source.kind === 'entry' && source.parent >= 0);
    const summary = candidate ? candidate.why
        : isHop ? 'It is tried only on the way through its sub-graph.'
            : `It does not leave the current node, ${graph.nodes[history.output.layers[layer].node].path}.`;
    return [['heading', transitionName(graph, transition)], ['dim', transitionText(graph, transition)],
        ...testLines(session, id), ...routeLines(session, transition.to),
        [candidate && candidate.holds ? 'good' : '', summary]];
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
 * Transitions are grouped by the sub-graph that holds them, so that an entry has room for its target and its condition.
 * @param {Session} session
 * @param {HTMLSelectElement} menu
 */
function fillMenu({ graph, layer }, menu) {
    menu.replaceChildren(html('option', { value: -1 }, ['Choose a transition, or click its arrow']));
    /** @type {Map<string, HTMLElement>} */
    const groups = new Map([['', menu]]);
    const own = [...graph.transitions.entries()].filter(([, it]) => graph.nodes[it.to].layer === layer);
    for (const [value, it] of own.slice(0, MOST_IN_MENU)) {
        const path = sharedPath(graph, it);
        const group = groups.get(path) || html('optgroup', { label: path.slice(0, -1) });
        const nameOf = (/** @type {GraphNode} */ node) => {
            const rest = node.path.slice(path.length);
            return rest.length <= LONGEST_PATH || !rest.includes('/') ? shortened(rest, LONGEST_PATH)
                : `…/${shortened(ownName(node), LONGEST_PATH)}`;
        };
        const condition = it.when ? `: ${shortened(it.when, LONGEST_CONDITION)}` : '';
        group.append(html('option', { value }, [transitionName(graph, it, nameOf) + condition]));
        groups.set(path, group);
    }
    menu.append(...[...groups.values()].slice(1));
}

/** @param {Session} session */
export function whyPanel(session) {
    const menu = find('#why select', HTMLSelectElement);
    const [detail, list] = [find('#why .detail', HTMLElement), find('#why .candidates', HTMLElement)];
    menu.addEventListener('change', () => session.select({ transition: Number(menu.value) }));
    const makeRow = () => {
        const button = html('button', {}, [html('span'), html('span')]);
        button.addEventListener('click', () => session.select({ transition: Number(button.value) }));
        return html('li', {}, [button]);
    };
    let [shownLayer, shownSelection] = [-1, session.selection];
    session.withGraph(() => {
        shownLayer = -1;
    });
    return () => {
        const { graph, layer, selection } = session;
        const isAnother = shownSelection !== selection;
        if (shownLayer !== layer) fillMenu(session, menu);
        if (shownLayer !== layer || isAnother) menu.value = `${selection.transition}`;
        [shownLayer, shownSelection] = [layer, selection];
        const candidates = session.engine.candidates(layer);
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
            button.setAttribute('aria-pressed', `${transition === selection.transition}`);
            button.children[1].className = holds ? 'good' : 'dim';
            setText(button.children[0], transitionName(graph, graph.transitions[transition]));
            setText(button.children[1], shortened(why, 200));
        });
        if (isAnother && lines.length) detail.scrollIntoView({ block: 'nearest' });
    };
}
