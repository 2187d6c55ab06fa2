// Lists the graph's warnings. A click on one shows the node or the transition that it concerns.
import { find, html } from './dom.js';
import { counted } from './labels.js';

/** @param {Session} session */
export function listWarnings(session) {
    const { graph, data: { warnings } } = session;
    find('#warnings', HTMLElement).hidden = !warnings.length;
    find('#warnings h2', HTMLElement).append(counted(warnings.length, 'warning'));
    for (const { message, code, line, node, transition } of warnings) {
        const place = html('span', { class: 'dim' }, [line ? `${code}, line ${line}` : code]);
        const button = html('button', {}, [html('span', {}, [message]), place]);
        const nodeToReveal = node >= 0 || transition < 0 ? node : graph.transitions[transition].to;
        const show = () => session.change({ layer: graph.nodes[nodeToReveal].layer, nodeToReveal, transition });
        if (nodeToReveal >= 0) button.addEventListener('click', show);
        find('#warnings ul', HTMLElement).append(html('li', {}, [button]));
    }
}
