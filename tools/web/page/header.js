// The bar at the top, which saves a scenario and switches the theme.
import { setTheme } from './canvas.js';
import { download, find } from './dom.js';
import { scenarioText } from './scenario.js';

const TOO_LARGE = 'The scenario would be larger than 16 MiB. Go back on the timeline, and save up to there.';

/** @param {Session} session */
function saveScenario(session) {
    const text = scenarioText(session, find('#refer input', HTMLInputElement).checked);
    if (text) download(`${session.data.name.replace(/(\.test)?\.[^.]*$/, '')}-played.test.json`, text);
    else session.change({ isPaused: true, notice: TOO_LARGE });
}

/** @param {Session} session */
export function setUpHeader(session) {
    const { data } = session;
    const description = find('#description', HTMLElement);
    session.withGraph(graph => {
        description.title = description.textContent = data.scenario || graph.description || '';
    });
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
