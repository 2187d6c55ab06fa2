// The validator's warnings. Each leads to the node or the transition that it concerns.
import { find, html } from './dom.js';
import { counted } from './words.js';

/** @param {import('./session.js').Session} session */
export function listWarnings(session) {
    const { graph, data: { warnings } } = session;
    find('#warnings', HTMLElement).hidden = !warnings.length;
    find('#warnings h2', HTMLElement).append(counted(warnings.length, 'warning'));
    for (const { message, code, line, node, transition } of warnings) {
        const place = html('span', { class: 'dim' }, [line ? `${code}, line ${line}` : code]);
        const button = html('button', {}, [html('span', {}, [message]), place]);
        const sought = node >= 0 || transition < 0 ? node : graph.transitions[transition].to;
        const show = () => session.change({ layer: graph.nodes[sought].layer, sought, transition });
        if (sought >= 0) button.addEventListener('click', show);
        find('#warnings ul', HTMLElement).append(html('li', {}, [button]));
    }
}
