// Lists a scenario's steps that have expectations, with the differences that `animgraph test` finds.
import { find, html, setText } from './dom.js';

const MOST_LISTED = 200;

/**
 * @param {Session} session
 * @param {import('./take.js').Take} scenario
 * @param {Session['checkedSteps'][number]} checked
 */
function expectationRow(session, scenario, { step, number, end }) {
    const name = `${step.failures ? '✗' : '✓'} Step ${number}${step.description ? `: ${step.description}` : ''}`;
    const label = `step ${number}${step.description === null ? '' : ` (${step.description})`}`;
    const lines = step.messages.flatMap(([message, ...notes]) => [
        html('span', {}, [message.startsWith(label) ? message.slice(label.length + 2) : message]),
        ...notes.map(note => html('span', { class: 'dim' }, [note]))]);
    const button = html('button', {}, [html('span', { class: step.failures ? 'bad' : 'good' }, [name]), ...lines]);
    button.addEventListener('click', () => {
        session.showTake(scenario);
        session.seek(scenario.momentAfter(end));
        if (step.failures) session.select({ layer: Math.min(step.failedLayer, session.graph.layers.length - 1) });
    });
    return html('li', {}, [button]);
}

/**
 * Lists the steps that fail, or all of them if none does.
 * @param {Session} session
 */
export function expectationsPanel(session) {
    const { scenario, history } = session;
    if (!scenario) return () => {};
    const failed = session.checkedSteps.filter(it => it.step.failures);
    const total = session.checkedSteps.length;
    const heading = find('#expectations h2', HTMLElement);
    const summary = failed.length ? `${failed.length} of ${total} checked steps fail` : `${total} checked steps pass`;
    const section = find('#expectations', HTMLElement);
    section.hidden = false;
    heading.className = failed.length ? 'bad' : 'good';
    if (!failed.length) find('#why', HTMLElement).after(section);
    for (const it of (failed.length ? failed : session.checkedSteps).slice(0, MOST_LISTED))
        find('#expectations ol', HTMLElement).append(expectationRow(session, scenario, it));
    return () => {
        const isEdited = session.document.text !== session.data.text;
        const hasTakenOver = history.take.scenarioUpdates < scenario.scenarioUpdates;
        setText(heading, summary + (isEdited ? ', before your edits' : hasTakenOver ? ', before you took over' : ''));
    };
}
