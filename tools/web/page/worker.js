// The worker that searches a text for warnings and checks its rules, so that the page never waits for either.
// Its first message is the page's data, and each further one a job. It leaves a job as soon as it has a newer one.
import { c, readText } from '../package/lib/wasm.js';
import { Loader } from './loader.js';

/** @type {?Promise<Loader>} */
let starting = null;
let newestJob = 0;

/** Lets the messages in that have come meanwhile. */
const pause = () => new Promise(resolve => setTimeout(resolve));

/**
 * @param {Loader} loader
 * @param {CheckJob} job
 */
async function check(loader, { id, text, wantsWarnings }) {
    await pause();
    if (id !== newestJob) return;
    const graph = wantsWarnings ? loader.loadWithChecks(text) : loader.load(text);
    try {
        if (wantsWarnings) postMessage({ id, warnings: graph.warnings });
        for (let rule = 0; rule < c.ag_rule_count(graph.address); rule++) {
            await pause();
            if (id !== newestJob) return;
            const json = c.js_check_rule(graph.address, rule);
            if (!json) throw new Error('out of memory');
            postMessage({ id, rule, result: JSON.parse(readText(json)) });
        }
    } finally {
        graph.free();
    }
}

addEventListener('message', ({ data }) => {
    if (!starting) {
        starting = Loader.start(data);
        return;
    }
    newestJob = data.id;
    starting.then(loader => check(loader, data)).catch(failure => postMessage({ id: data.id, failure: `${failure}` }));
});
