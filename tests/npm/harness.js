// Installs the package's tarball in an empty folder outside the checkout, and runs code there in Node and in Chromium.
// ANIMGRAPH_BUILD is the build folder. ANIMGRAPH and ANIMGRAPH_CHROMIUM are the paths of those two programs.
const assert = require('node:assert/strict');
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const http = require('node:http');
const { tmpdir } = require('node:os');
const path = require('node:path');
const { after } = require('node:test');
const { pathToFileURL } = require('node:url');
const { chromium } = require('playwright-core');

const root = path.join(__dirname, '../..'), build = path.resolve(process.env.ANIMGRAPH_BUILD);
const project = fs.realpathSync(fs.mkdtempSync(path.join(tmpdir(), 'animgraph npm-')));
const samples = path.join(root, '../shared/samples');
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.mjs': 'text/javascript' };

/** Runs a program in the project, and returns what it prints. */
function run(program, ...words) {
    const result = spawnSync(program, words, { cwd: project, encoding: 'utf8', maxBuffer: 1 << 28 });
    assert.equal(result.status, 0, `${program} ${words.join(' ')}:\n${result.stdout}${result.stderr}`);
    return result.stdout;
}

/** Writes a file of the project, and returns its path. */
function write(name, content) {
    const file = path.join(project, name), isRaw = typeof content === 'string' || ArrayBuffer.isView(content);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, isRaw ? content : JSON.stringify(content));
    return file;
}

write('package.json', { private: true, type: 'module' });
const { version } = require(path.join(build, 'tools/web/package.json'));
run('npm', 'install', '--offline', '--no-audit', '--no-fund', path.join(build, `animgraph-${version}.tgz`));
fs.symlinkSync(path.join(path.dirname(require.resolve('three')), '..'), path.join(project, 'node_modules/three'));
fs.cpSync(path.join(root, 'graphs'), project, { recursive: true });
for (const folder of ['aseprite', 'mixamo']) {
    fs.cpSync(path.join(root, 'tools/examples', folder), path.join(project, folder), { recursive: true });
}
fs.cpSync(path.join(__dirname, 'programs'), project, { recursive: true });

let importCount = 0;

/** Imports a module as a file of the project would. */
function importInProject(name) {
    return import(pathToFileURL(write(`import-${importCount++}.js`, `export * from '${name}';`)).href);
}

function serve(request, response) {
    const file = path.join(project, decodeURIComponent(new URL(request.url, 'http://localhost').pathname));
    if (!file.startsWith(project) || !fs.existsSync(file) || !fs.statSync(file).isFile()) {
        response.writeHead(404).end();
    } else {
        response.writeHead(200, { 'Content-Type': TYPES[path.extname(file)] || 'application/octet-stream' });
        response.end(fs.readFileSync(file));
    }
}

const server = http.createServer(serve);
const origin = new Promise(resolve => server.listen(0, '127.0.0.1', resolve))
    .then(() => `http://127.0.0.1:${server.address().port}`);
let browser = null;

after(async () => {
    if (browser) await (await browser).close();
    server.closeAllConnections();
    server.close();
    fs.rmSync(project, { recursive: true });
});

const example = fs.readFileSync(path.join(root, 'tools/examples/three_game/index.html'), 'utf8');
const [importMap] = example.match(/<script type="importmap">[^]*?<\/script>/);
write('empty.html', `<!doctype html><link rel="icon" href="data:,">${importMap}`);

/** Opens a page of the project. The test fails if the page throws, logs an error or asks another site for anything. */
async function withPage(name, body) {
    const args = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'];
    browser = browser || chromium.launch({ executablePath: process.env.ANIMGRAPH_CHROMIUM, args });
    const page = await (await browser).newPage({ viewport: { width: 800, height: 500 } }), site = await origin;
    const faults = [], requests = [];
    page.setDefaultTimeout(60000);
    page.on('request', it => /^(data|blob):/.test(it.url()) || requests.push(it.url()));
    page.on('console', it => it.type() === 'error' && faults.push(it.text()));
    page.on('pageerror', it => faults.push(it.message));
    try {
        await page.goto(`${site}/${name}`);
        const result = await body(page, requests);
        assert.deepEqual([...faults, ...requests.filter(url => !url.startsWith(site))], []);
        return result;
    } finally {
        await page.close();
    }
}

/** Calls a function that a file of the project exports, in Chromium. */
function callInBrowser(file, name, ...values) {
    return withPage('empty.html', page =>
        page.evaluate(async it => (await import(it.file))[it.name](...it.values), { file: `/${file}`, name, values }));
}

module.exports = { build, callInBrowser, importInProject, origin, project, root, run, samples, withPage, write };
