// Runs every NAME.test.js here in one browser, which takes longer to start than most of them take to run.
const { readdirSync } = require('node:fs');

for (const name of readdirSync(__dirname).sort()) if (name.endsWith('.test.js')) require(`./${name}`);
