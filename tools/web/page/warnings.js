// Lists the graph's warnings. A click on one shows the node or the transition that it concerns.
import { find, html } from './dom.js';
import { counted } from './labels.js';

/** @param {Session} session */
export function listWarnings(session) {
    const { warnings } = session.data;
    find('#warnings', HTMLElement).hidden = !warnings.length;
    find('#warnings h2', HTMLElement).append(counted(warnings.length, 'warning'));
    for (const { message, code, line, node, transition } of warnings) {
        const place = html('span', { class: 'dim' }, [line ? `${code}, line ${line}` : code]);
        const button = html('button', {}, [html('span', {}, [message]), place]);
        button.addEventListener('click', () => session.select({ node, transition }));
        find('#warnings ul', HTMLElement).append(html('li', {}, [button]));
    }
}
