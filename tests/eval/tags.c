/* Tags on nodes and sub-graphs. */
#include "support/character_assert.h"

TestSuite(tags, .fini = stop);

static const char tagged[] =
    "{ nodes: { idle: {}, fight: { tags: 'busy', nodes: { slash: { tags: ['attack', 'rooted'] }, block: {} } } },"
    "layers: [{ name: 'arms', nodes: { shoot: { tags: 'attack' } } }] }";

static bool has(ag_layer layer, const char *tag) {
    return ag_has_tag(hero.instance, layer, ag_find_tag(hero.graph, tag));
}

Test(tags, a_layer_has_those_of_its_current_node_and_the_sub_graphs_round_it) {
    start(tagged);
    step(0);
    cr_assert_not(has(0, "attack"));
    cr_assert_not(has(0, "busy"));
    cr_assert(has(1, "attack"));
    play("fight/slash", (ag_play_options){.fade = 1});
    step(0);
    cr_assert(has(0, "attack"));
    cr_assert(has(0, "rooted"));
    cr_assert(has(0, "busy"));
    cr_assert_not(has(1, "busy"));
    play("fight/block", (ag_play_options){.fade = 1});
    step(0.1);
    cr_assert_not(has(0, "attack"));
    cr_assert(has(0, "busy"));
}

Test(tags, each_has_one_id_for_all_layers) {
    start(tagged);
    cr_assert_eq(ag_tag_count(hero.graph), 3);
    const ag_node slash = node_id("fight/slash");
    cr_assert_str_eq(ag_tag_name(hero.graph, ag_node_tag(hero.graph, slash, 1)), "rooted");
    cr_assert_eq(ag_node_tag(hero.graph, slash, 0), ag_node_tag(hero.graph, node_id("shoot"), 0));
    cr_assert_eq(ag_node_tag(hero.graph, slash, 2), AG_NONE);
}

Test(tags, what_is_unknown_gives_false) {
    start(tagged);
    step(0);
    cr_assert_not(has(1, "missing"));
    cr_assert_not(has(2, "attack"));
    cr_assert_not(ag_has_tag(NULL, 0, 0));
    cr_assert_not(ag_node_has_tag(hero.graph, AG_NONE, 0));
    cr_assert_not(ag_tag_name(hero.graph, 3));
    cr_assert_not(ag_tag_count(NULL));
    cr_assert_eq(ag_node_tag(hero.graph, AG_NONE, 0), AG_NONE);
}

Test(tags, their_ids_are_in_the_fingerprint) {
    start("{ nodes: { a: { tags: ['x', 'y'] } } }");
    const uint64_t first = ag_graph_fingerprint(hero.graph);
    start("{ nodes: { a: { tags: ['y', 'x'] } } }");
    cr_assert_neq(ag_graph_fingerprint(hero.graph), first);
}
