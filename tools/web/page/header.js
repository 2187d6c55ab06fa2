// The bar at the top: saving a scenario, and the theme.
import { find, html } from './dom.js';
import { setTheme } from './paint.js';
import { scenarioText } from './scenario.js';

/** @param {import('./session.js').Session} session */
function saveScenario(session) {
    const { name, graph, graphPath } = session.data;
    const refers = find('#refer input', HTMLInputElement).checked;
    const text = scenarioText(session, refers ? JSON.stringify(graphPath) : graph);
    if (!text) {
        session.change({ isPaused: true, unsavedFrames: session.recording.cursor });
        return;
    }
    const href = URL.createObjectURL(new Blob([text], { type: 'application/json' }));
    html('a', { href, download: `${name.replace(/(\.test)?\.[^.]*$/, '')}-played.test.json` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** @param {import('./session.js').Session} session */
export function setUpHeader(session) {
    const { data, graph } = session;
    const description = find('#description', HTMLElement);
    description.title = description.textContent = data.scenario || graph.description || '';
    const refer = find('#refer', HTMLElement);
    refer.hidden = data.graphPath === null;
    // A scenario that holds a copy of the graph would pass whatever became of the graph's file.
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
