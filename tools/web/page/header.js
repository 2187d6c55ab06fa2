// The bar at the top, which saves a scenario and switches the theme.
import { setTheme } from './canvas.js';
import { find, html } from './dom.js';

/** The browser has this long to start a download. */
const DOWNLOAD_MILLISECONDS = 60000;

/** @param {Session} session */
function saveScenario(session) {
    const { name, graph, graphPath } = session.data;
    const refers = find('#refer input', HTMLInputElement).checked;
    const text = session.engine.record(session.history.toSteps(), refers ? JSON.stringify(graphPath) : graph);
    if (!text) {
        session.change({ isPaused: true, tooLargeAt: session.history.count });
        return;
    }
    const href = URL.createObjectURL(new Blob([text], { type: 'application/json' }));
    html('a', { href, download: `${name.replace(/(\.test)?\.[^.]*$/, '')}-played.test.json` }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
}

/** @param {Session} session */
export function setUpHeader(session) {
    const { data, graph } = session;
    const description = find('#description', HTMLElement);
    description.title = description.textContent = data.scenario || graph.description || '';
    const refer = find('#refer', HTMLElement);
    refer.hidden = data.graphPath === null;
    // Referring to the file is the default, since a scenario with a copy of the graph would not notice edits to it.
    find('#refer input', HTMLInputElement).checked = !refer.hidden;
    refer.title = `The scenario then has to lie beside ${data.name}. Otherwise it holds a copy of the graph`;
    find('#refer span', HTMLElement).append(`Refer to ${data.graphPath}`);
    find('#save', HTMLElement).addEventListener('click', () => saveScenario(session));

    const system = matchMedia('(prefers-color-scheme: dark)');
    const choose = (/** @type {boolean} */ isDark) => {
        setTheme(isDark);
        session.change({});
    };
    choose(system.matches);
    system.addEventListener('change', () => choose(system.matches));
    find('#theme', HTMLElement).addEventListener('click', () => choose(!document.documentElement.matches('.dark')));
}
