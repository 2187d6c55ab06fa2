// Lists the graph's rules with their verdicts. A click on a broken one plays its counterexample.
import { find, html, setText } from './dom.js';
import { counted } from './labels.js';

/**
 * @param {Session} session
 * @param {?RuleResult} result
 * @param {number} index
 */
function ruleRow(session, result, index) {
    const isBroken = result?.verdict === 'broken';
    const [sign, colour] = isBroken ? ['✗', 'bad'] : result?.verdict === 'proved' ? ['✓', 'good'] : ['?', 'dim'];
    const title = `${sign} ${result?.description || `Rule ${index + 1}`}`;
    const button = html('button', {}, [
        html('span', { class: colour }, [title]),
        html('span', isBroken ? {} : { class: 'dim' }, [result ? result.message : 'not checked yet']),
        ...isBroken ? [html('span', { class: 'action' }, ['▶ Play the counterexample'])] : [],
    ]);
    button.addEventListener('click', () => {
        if (result && isBroken) session.showBreach(result);
        else session.select({ path: ['rules', index] });
    });
    return html('li', {}, [button]);
}

/** @param {Array<?RuleResult>} rules */
function summary(rules) {
    const count = (/** @type {string} */ verdict) => rules.filter(it => it?.verdict === verdict).length;
    const all = counted(rules.length, 'rule');
    if (rules.includes(null)) return `Checking ${all}`;
    return count('broken') ? `${count('broken')} of ${all} broken` : `${count('proved')} of ${all} proved`;
}

/** @param {Session} session */
export function rulesPanel(session) {
    const [section, list] = [find('#rules', HTMLElement), find('#rules ul', HTMLElement)];
    const heading = find('#rules h2', HTMLElement);
    /** @type {Array<?RuleResult>} */
    let shown = [];
    return () => {
        const { rules, failure } = session.checks;
        setText(heading, failure && rules.includes(null) ? `Rules not checked: ${failure}` : summary(rules));
        if (rules === shown) return;
        shown = rules;
        section.hidden = !rules.length;
        const rows = rules.map((it, index) => ruleRow(session, it, index));
        const isBroken = (/** @type {number} */ index) => rules[index]?.verdict === 'broken';
        // As with a scenario's failures, a broken rule must not start below the fold.
        if (rules.some((_, index) => isBroken(index)) && section.previousElementSibling) {
            section.parentElement?.prepend(section);
        }
        list.textContent = '';
        list.append(...rows.filter((_, index) => isBroken(index)), ...rows.filter((_, index) => !isBroken(index)));
    };
}
