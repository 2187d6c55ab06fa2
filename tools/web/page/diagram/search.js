// Finds a node of any layer by a part of its path, and selects it.
import { find, html, onShortcuts } from '../dom.js';
import { isBuiltIn, ownName } from '../labels.js';

const MOST_LISTED = 10;

/**
 * Nodes whose own name is the text come first, and then those whose name starts with it or has it.
 * @param {Graph} graph
 * @param {string} text in lower case
 */
function findNodes({ nodes }, text) {
    const likeness = (/** @type {number} */ id) => {
        const name = ownName(nodes[id]).toLowerCase();
        return +(name === text) + +name.startsWith(text) + +name.includes(text);
    };
    const found = [...nodes.keys()].filter(id => !isBuiltIn(nodes[id]) && nodes[id].path.toLowerCase().includes(text));
    return found.sort((a, b) => likeness(b) - likeness(a));
}

/** @param {Session} session */
export function setUpSearch(session) {
    const [box, list] = [find('#search input', HTMLInputElement), find('#search ul', HTMLElement)];
    const leave = () => find('#diagram', SVGSVGElement).focus();
    const makeRow = (/** @type {number} */ node) => {
        const { graph } = session;
        const { path, layer } = graph.nodes[node];
        const layerName = html('span', { class: 'dim' }, [graph.layers.length > 1 ? graph.layers[layer] : '']);
        const button = html('button', {}, [html('span', {}, [path]), layerName]);
        button.addEventListener('click', () => {
            session.select({ node });
            leave();
        });
        return html('li', {}, [button]);
    };
    const search = () => {
        const text = box.value.trim().toLowerCase();
        const found = text ? findNodes(session.graph, text) : [];
        const more = found.length - MOST_LISTED;
        list.replaceChildren(...found.slice(0, MOST_LISTED).map(makeRow));
        if (more > 0) list.append(html('li', { class: 'dim' }, [`and ${more} more`]));
        if (text && !found.length) list.append(html('li', { class: 'dim' }, ['No node has that in its path']));
    };
    box.addEventListener('input', search);
    session.withGraph(search);
    box.addEventListener('keydown', event => {
        if (event.key === 'Enter') list.querySelector('button')?.click();
        if (event.key === 'Escape') leave();
    });
    // Safari gives a pressed button no focus, so the list would close before the click.
    list.addEventListener('mousedown', event => event.preventDefault());
    onShortcuts({ '/': () => {
        box.focus();
        box.select();
    } });
}
