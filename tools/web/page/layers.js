// A button for each layer, which also shows its current node and its weight.
import { find, html, setText } from './dom.js';
import { numberText, ownName } from './labels.js';

/** @param {Session} session */
export function layersPanel(session) {
    /** @type {Array<{button: HTMLElement, where: HTMLElement}>} */
    let tabs = [];
    const makeTab = (/** @type {string} */ name, /** @type {number} */ layer) => {
        const where = html('span', { class: 'dim' });
        const button = html('button', { title: name }, [html('b', {}, [name]), ' ', where]);
        button.addEventListener('click', () => session.select({ layer }));
        return { button, where };
    };
    session.withGraph(graph => {
        tabs = graph.layers.map(makeTab);
        find('#layers', HTMLElement).replaceChildren(...tabs.map(it => it.button));
    });
    return () => session.history.output.layers.forEach((state, layer) => {
        const weight = state.weight < 1 ? ` × ${numberText(+state.weight.toFixed(2))}` : '';
        setText(tabs[layer].where, ownName(session.graph.nodes[state.node]) + weight);
        tabs[layer].button.setAttribute('aria-pressed', `${layer === session.layer}`);
    });
}
