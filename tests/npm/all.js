// Runs every NAME.test.js here in one project and one browser, which take longer to set up than most tests take to run.
const { readdirSync } = require('node:fs');

for (const name of readdirSync(__dirname).sort()) if (name.endsWith('.test.js')) require(`./${name}`);
