// The bar at the top, which saves a scenario and switches the theme.
import { find, html } from './dom.js';
import { setTheme } from './canvas.js';

/** The browser has this long to start a download. */
const DOWNLOAD_MILLISECONDS = 60000;

/**
 * Returns what was played up to the moment that is shown as a scenario, or an empty text if that is too large.
 * @param {Session} session
 * @param {string} graph as JSON: a path, or the graph itself
 */
function scenarioText({ engine, history }, graph) {
    /** @type {PlayedStep[]} */
    const steps = [];
    for (const { inputs, dt } of history.updates.slice(0, history.cursor)) {
        const last = steps[steps.length - 1];
        if (last && last.count && last.dt === dt && !inputs.length) last.count++;
        else steps.push({ inputs, dt: dt || 0, count: dt === null ? 0 : 1 });
    }
    if (history.pending.length || !steps.length) steps.push({ inputs: history.pending, dt: 0, count: 0 });
    return engine.record(steps, graph);
}

/** @param {Session} session */
function saveScenario(session) {
    const { name, graph, graphPath } = session.data;
    const refers = find('#refer input', HTMLInputElement).checked;
    const text = scenarioText(session, refers ? JSON.stringify(graphPath) : graph);
    if (!text) {
        session.change({ isPaused: true, tooLargeAt: session.history.cursor });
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
