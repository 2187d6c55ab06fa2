// Makes every kind of call that needs no model through one entry point, and prints the results.
const SHEETS = { hero: { atlas: 'aseprite/hero.json' }, hat: { atlas: 'aseprite/hat.json', follows: 'hero' } };
const print = (...values) => console.log(JSON.stringify(values));

function play(graph, node) {
    const hero = graph.createCharacter({ seed: 3 }), crowd = graph.createCrowd(70);
    hero.update(0.1);
    const before = hero.clone();
    for (const it of [hero, crowd.member(5)]) it.play(node, { fade: 0.2, inertial: true, restart: true });
    for (let frame = 0; frame < 5; frame++) {
        for (const it of [hero, crowd]) it.update(0.11);
        for (const it of [hero, crowd.member(5)]) print(it.samples, it.events, it.rootMotion, it.sprite(),
            it.explain());
        print(crowd.sprites()[5]);
    }
    const other = graph.createCharacter();
    print(other.restore(hero.save()), crowd.member(0).restore(hero.save()), [...other.save()]);
    other.unpack(hero.pack(before), before);
    other.smooth(before, 0.2);
    other.resample();
    print(other.samples, [...other.pack()], [...crowd.member(5).pack()]);
    other.reset();
    crowd.remove(1);
    graph.free();
}

import(process.argv[2]).then(async ({ ModelCache, loadGraph }) => {
    play(await loadGraph('hero.json', { cache: new ModelCache() }), 'combo/slash');
    play(await loadGraph('sprite-hero.json'), 'attack');
    play(await loadGraph({ sheets: SHEETS, nodes: { a: { motion: 'attack_right' } } }), 'a');
    await loadGraph({ nodes: { a: { moton: 'b' } } }).catch(error => print(error.diagnostics));
});
