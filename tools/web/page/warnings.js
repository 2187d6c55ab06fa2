// Lists the text's errors, or else its warnings. A click on one selects what it concerns.
import { find, html, setText } from './dom.js';
import { counted } from './labels.js';

/**
 * @param {Session} session
 * @param {Diagnostic} diagnostic
 */
function warningRow(session, { severity, message, code, line, node, transition, path, version }) {
    const place = html('span', { class: 'dim' }, [line ? `${code}, line ${line}` : code]);
    const button = html('button', {}, [html('span', severity === 'error' ? { class: 'bad' } : {}, [message]), place]);
    button.addEventListener('click', () => {
        const hasIds = (node >= 0 || transition >= 0) && (!version || version.text === session.paths.version.text);
        if (hasIds) session.select({ node, transition });
        else if (path) session.select({ path });
    });
    return html('li', {}, [button]);
}

/** @param {Session} session */
export function warningsPanel(session) {
    const list = find('#warnings ul', HTMLElement);
    /** @type {Diagnostic[]} */
    let shown = [];
    return () => {
        const { errors, warnings, failure } = session.checks;
        const listed = errors.length ? errors : warnings;
        const heading = counted(listed.length, errors.length ? 'error' : 'warning');
        find('#warnings', HTMLElement).hidden = !listed.length && !failure;
        setText(find('#warnings h2', HTMLElement), failure && !errors.length ? `Not checked: ${failure}` : heading);
        if (listed === shown) return;
        shown = listed;
        list.textContent = '';
        list.append(...listed.map(it => warningRow(session, it)));
    };
}
