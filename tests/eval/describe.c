/* The calls that describe a graph: its names, ids and parts. */
#include "support/character_assert.h"

#include <float.h>
#include <string.h>

static void set_up(void) {
    start(
        "{ description: 'A knight', meta: { tags: ['a', .5,], },"
        "  variables: { speed: { type: 'float', value: 1, min: 0, max: 6, damping: 0.25, description: 'm/s', meta: 1 },"
        "    plain: 0, count: { type: 'int', value: -3 }, on: true, go: { type: 'trigger', lifetime: 'forever' } },"
        "  clips: { idle: 2, jab: { duration: 0.5, loop: false, description: 'quick', meta: null,"
        "    events: [{ time: 0, name: 'whoosh' }, { time: 0.25, name: 'hit' }, { time: 0.5, name: 'hit' }] } },"
        "  nodes: { move: { speed: 2, speedMultiplier: 'speed', motion: { description: 'tree', argument: 'speed',"
        "      thresholds: [1, 0], motions: [{ algorithm: 'direct', argument: ['plain'], motions: ['jab'] },"
        "        { clip: 'idle', speed: -1, meta: 'm' }] } },"
        "    combat: { meta: true, nodes: { jab: { motion: 'jab', priority: 2, next: 'exit', description: 'one' } } } "
        "},"
        "  transitions: [{ from: ['move', 'combat/any'], to: 'combat', when: 'go  && on', exitTime: 0.25, until: 0.75,"
        "    everyLoop: true, duration: 0.5, relativeDuration: true, sync: true, description: 'strike', meta: [] }],"
        "  layers: [{ name: 'arms', weight: 'plain', additive: true, mask: ['spine', 'neck'], meta: 2, nodes: { move: "
        "{} } },"
        "    { name: 'nothing', mask: [], nodes: { a: {} } }] }");
}

TestSuite(describe, .init = set_up, .fini = stop);

Test(describe, names_and_ids_go_both_ways) {
    const ag_graph *graph = hero.graph;
    cr_assert_eq(ag_variable_count(graph), 5);
    cr_assert_eq(ag_clip_count(graph), 2);
    cr_assert_eq(ag_layer_count(graph), 3);
    cr_assert_eq(ag_event_name_count(graph), 2);
    cr_assert_eq(ag_node_count(graph), 5 + 4 * 3);
    for (uint32_t id = 0; id < 5; id++) cr_assert_eq(ag_find_variable(graph, ag_variable_name(graph, id)), id);
    for (uint32_t id = 0; id < 2; id++) cr_assert_eq(ag_find_clip(graph, ag_clip_name(graph, id)), id);
    for (uint32_t id = 0; id < 3; id++) cr_assert_eq(ag_find_layer(graph, ag_layer_name(graph, id)), id);
    for (uint32_t id = 0; id < 2; id++) cr_assert_eq(ag_find_event_name(graph, ag_event_name_text(graph, id)), id);
    for (uint32_t id = 0; id < ag_node_count(graph); id++) {
        ag_node_info node;
        cr_assert_eq(ag_describe_node(graph, id, &node), AG_OK);
        cr_assert_eq(ag_find_node(graph, node.layer, ag_node_path(graph, id)), id);
    }
    cr_assert_str_eq(ag_layer_name(graph, AG_BASE_LAYER), "base");
}

Test(describe, a_name_is_found_only_among_its_kind) {
    cr_expect_eq(ag_find_variable(hero.graph, "Speed"), AG_NONE);
    cr_expect_eq(ag_find_variable(hero.graph, "idle"), AG_NONE);
    cr_expect_eq(ag_find_clip(hero.graph, "move"), AG_NONE);
    cr_expect_eq(ag_find_layer(hero.graph, ""), AG_NONE);
    cr_expect_eq(ag_find_event_name(hero.graph, "move"), AG_NONE);
    cr_expect_eq(ag_find_node(hero.graph, 0, "jab"), AG_NONE);
    cr_expect_eq(ag_find_node(hero.graph, 1, "combat/jab"), AG_NONE);
    for (ag_layer back = 1; back < 12; back++) cr_expect_eq(ag_find_node(hero.graph, 0U - back, "speed"), AG_NONE);
}

Test(describe, the_graph) {
    ag_graph_info info;
    cr_assert_eq(ag_describe_graph(hero.graph, &info), AG_OK);
    cr_assert_str_eq(info.description, "A knight");
    cr_assert_str_eq(info.meta, "{\"tags\":[\"a\",0.5]}");
    const size_t before = hero.memory.live_bytes;
    ag_graph *again =
        ag_graph_load_file("graphs/hero.json", &(ag_load_options){.allocator = ledger_allocator(&hero.memory)}, NULL);
    cr_assert_eq(ag_describe_graph(again, &info), AG_OK);
    cr_assert_eq(info.bytes, hero.memory.live_bytes - before);
    ag_graph_destroy(again);
}

static ag_variable_info variable_named(const char *name) {
    ag_variable_info info;
    cr_assert_eq(ag_describe_variable(hero.graph, variable_id(name), &info), AG_OK);
    cr_assert_str_eq(info.name, name);
    return info;
}

Test(describe, variables) {
    const ag_variable_info speed = variable_named("speed"), plain = variable_named("plain");
    cr_assert_eq(speed.type, AG_TYPE_FLOAT);
    cr_assert_eq(speed.value, 1);
    cr_assert_eq(speed.min, 0);
    cr_assert_eq(speed.max, 6);
    cr_assert_eq(speed.damping, 0.25);
    cr_assert_str_eq(speed.description, "m/s");
    cr_assert_str_eq(speed.meta, "1");
    cr_assert_not(plain.description);
    cr_assert_not(plain.meta);
    cr_assert_eq(plain.damping, 0);
    cr_assert_eq(plain.min, (double)-FLT_MAX);
    cr_assert_eq(plain.max, (double)FLT_MAX);
    const ag_variable_info count = variable_named("count"), on = variable_named("on"), go = variable_named("go");
    cr_assert_eq(count.type, AG_TYPE_INT);
    cr_assert_eq(count.value, -3);
    cr_assert_eq(count.min, INT32_MIN);
    cr_assert_eq(count.max, INT32_MAX);
    cr_assert_eq(on.type, AG_TYPE_BOOL);
    cr_assert_eq(on.value, 1);
    cr_assert_eq(go.type, AG_TYPE_TRIGGER);
    cr_assert_eq(go.value, 0);
    cr_assert(isinf(go.lifetime));
}

Test(describe, clips_and_layers) {
    ag_clip_info jab;
    cr_assert_eq(ag_describe_clip(hero.graph, ag_find_clip(hero.graph, "jab"), &jab), AG_OK);
    cr_assert_eq(jab.duration, 0.5F);
    cr_assert_not(jab.loop);
    cr_assert_str_eq(jab.description, "quick");
    cr_assert_str_eq(jab.meta, "null");
    ag_layer_info layers[3];
    for (ag_layer i = 0; i < 3; i++) cr_assert_eq(ag_describe_layer(hero.graph, i, &layers[i]), AG_OK);
    cr_assert_not(layers[0].masked);
    cr_assert_not(layers[0].additive);
    cr_assert_eq(layers[0].weight_variable, AG_NONE);
    cr_assert(layers[1].masked);
    cr_assert_eq(layers[1].mask_count, 2);
    cr_assert(layers[1].additive);
    cr_assert_str_eq(layers[1].meta, "2");
    cr_assert_eq(layers[1].weight_variable, variable_id("plain"));
    cr_assert(layers[2].masked);
    cr_assert_eq(layers[2].mask_count, 0);
    cr_assert_str_eq(ag_mask_joint(hero.graph, 1, 1), "neck");
    cr_assert_null(ag_mask_joint(hero.graph, 1, 2));
}

static ag_node_info node_named(const char *path) {
    ag_node_info info;
    cr_assert_eq(ag_describe_node(hero.graph, node_id(path), &info), AG_OK);
    cr_assert_str_eq(info.path, path);
    return info;
}

Test(describe, nodes) {
    const ag_node_info move = node_named("move"), jab = node_named("combat/jab"), combat = node_named("combat");
    cr_assert_eq(move.kind, AG_NODE_PLAIN);
    cr_assert(move.loops);
    cr_assert_eq(move.speed, 2);
    cr_assert_eq(move.sub_graph, AG_NONE);
    cr_assert_eq(move.speed_variable, variable_id("speed"));
    cr_assert_eq(move.motion_count, 4);
    cr_assert_not(jab.loops);
    cr_assert_eq(jab.priority, 2);
    cr_assert_eq(jab.sub_graph, node_id("combat"));
    cr_assert_eq(jab.speed_variable, AG_NONE);
    cr_assert_eq(combat.kind, AG_NODE_SUB_GRAPH);
    cr_assert_str_eq(combat.meta, "true");
    cr_assert_str_eq(jab.description, "one");
    cr_assert_eq(node_named("entry").kind, AG_NODE_ENTRY);
    cr_assert_eq(node_named("combat/exit").kind, AG_NODE_EXIT);
    cr_assert_eq(node_named("combat/any").kind, AG_NODE_ANY);
    cr_assert_eq(node_named("a").layer, 2);
}

Test(describe, motions_in_file_order) {
    ag_motion_info motions[5];
    for (uint32_t i = 0; i < 5; i++)
        cr_assert_eq(ag_describe_motion(hero.graph, node_id("move"), i, &motions[i]),
                     i < 4 ? AG_OK : AG_ERROR_UNKNOWN_ID);
    cr_assert_str_eq(motions[0].algorithm, "1d");
    cr_assert_str_eq(motions[0].description, "tree");
    cr_assert_eq(motions[0].clip, AG_NONE);
    cr_assert_eq(motions[0].parent, AG_NONE);
    cr_assert_str_eq(motions[1].algorithm, "direct");
    cr_assert_eq(motions[1].parent, 0);
    cr_assert_not(motions[2].algorithm);
    cr_assert_eq(motions[2].speed, -1);
    cr_assert_eq(motions[2].parent, 0);
    cr_assert_str_eq(motions[2].meta, "\"m\"");
    cr_assert_eq(motions[3].clip, ag_find_clip(hero.graph, "jab"));
    cr_assert_eq(motions[3].parent, 1);
}

static ag_transition transition_from(const char *path, ag_transition_info *info) {
    ag_transition id = 0;
    while (id < ag_transition_count(hero.graph) && ag_transition_source(hero.graph, id, 0) != node_id(path)) id++;
    cr_assert_eq(ag_describe_transition(hero.graph, id, info), AG_OK);
    return id;
}

Test(describe, how_a_transition_fades) {
    start("{ nodes: { a: {}, b: {}, c: {} }, transitions: ["
          "  { from: 'a', to: 'b', exitTime: 1, offset: 0.25, curve: 'smooth', interruptible: 'any', cancels: true },"
          "  { from: 'b', to: 'c', exitTime: 1, interruptible: false }, { from: 'c', to: 'a', exitTime: 1 }] }");
    ag_transition_info a, b, c;
    transition_from("a", &a);
    transition_from("b", &b);
    transition_from("c", &c);
    cr_assert_eq(a.offset, 0.25);
    cr_assert(a.smooth);
    cr_assert(a.cancels);
    cr_assert_eq(a.interruptible, AG_INTERRUPTED_FROM_ANY);
    cr_assert_eq(b.offset, 0);
    cr_assert_not(b.smooth);
    cr_assert_not(b.cancels);
    cr_assert_eq(b.interruptible, AG_INTERRUPTED_BY_NONE);
    cr_assert_eq(c.interruptible, AG_INTERRUPTED_BY_ALL);
}

Test(describe, transitions_listed_and_implied) {
    cr_assert_eq(ag_transition_count(hero.graph), 1 + 1 + 4);
    ag_transition_info strike, next, entry;
    const ag_transition id = transition_from("move", &strike);
    cr_assert_str_eq(strike.when, "go  && on");
    cr_assert_str_eq(strike.description, "strike");
    cr_assert_str_eq(strike.meta, "[]");
    cr_assert_eq(strike.exit_time, 0.25);
    cr_assert_eq(strike.until, 0.75);
    cr_assert_eq(strike.duration, 0.5);
    cr_assert_eq(strike.to, node_id("combat"));
    cr_assert(strike.every_loop);
    cr_assert(strike.relative_duration);
    cr_assert(strike.sync);
    cr_assert_not(strike.implied);
    cr_assert_eq(strike.source_count, 2);
    cr_assert_eq(ag_transition_source(hero.graph, id, 1), node_id("combat/any"));
    cr_assert_eq(ag_transition_source(hero.graph, id, 2), AG_NONE);
    cr_assert_lt(transition_from("combat/jab", &next), id);
    cr_assert(next.implied);
    cr_assert_not(next.when);
    cr_assert_eq(next.exit_time, 1);
    cr_assert_lt(next.until, 0);
    cr_assert_eq(next.to, node_id("combat/exit"));
    transition_from("entry", &entry);
    cr_assert(entry.implied);
    cr_assert_lt(entry.exit_time, 0);
    cr_assert_eq(entry.to, node_id("move"));
}

static void expect_nothing(const ag_graph *graph, uint32_t id, ag_status status) {
    cr_expect_not(ag_variable_name(graph, id));
    cr_expect_not(ag_clip_name(graph, id));
    cr_expect_not(ag_layer_name(graph, id));
    cr_expect_not(ag_node_path(graph, id));
    cr_expect_not(ag_event_name_text(graph, id));
    cr_expect_not(ag_mask_joint(graph, id, 0));
    cr_expect_eq(ag_find_node(graph, id, "move"), AG_NONE);
    cr_expect_eq(ag_transition_source(graph, id, 0), AG_NONE);
    cr_expect_eq(ag_transition_tag(graph, id, 0), AG_NONE);
    cr_expect_not(ag_node_loops(graph, AG_NO_VARIANT, id));
    cr_expect_not(ag_node_loops(graph, id, node_id("move")));
    cr_expect_eq(ag_describe_clip(graph, id, &(ag_clip_info){0}), status);
    cr_expect_eq(ag_describe_layer(graph, id, &(ag_layer_info){0}), status);
    cr_expect_eq(ag_describe_variable(graph, id, &(ag_variable_info){0}), status);
    cr_expect_eq(ag_describe_node(graph, id, &(ag_node_info){0}), status);
    cr_expect_eq(ag_describe_motion(graph, id, 0, &(ag_motion_info){0}), status);
    cr_expect_eq(ag_describe_transition(graph, id, &(ag_transition_info){0}), status);
}

Test(describe, unknown_ids_are_safe) {
    expect_nothing(hero.graph, AG_NONE, AG_ERROR_UNKNOWN_ID);
    expect_nothing(hero.graph, ag_node_count(hero.graph), AG_ERROR_UNKNOWN_ID);
}

Test(describe, null_is_safe) {
    expect_nothing(NULL, 0, AG_ERROR_ARGUMENT);
    cr_expect_not(ag_variable_count(NULL));
    cr_expect_not(ag_clip_count(NULL));
    cr_expect_not(ag_layer_count(NULL));
    cr_expect_not(ag_node_count(NULL));
    cr_expect_not(ag_event_name_count(NULL));
    cr_expect_not(ag_transition_count(NULL));
    uint32_t (*const finders[])(const ag_graph *, const char *) = {ag_find_variable, ag_find_clip, ag_find_layer,
                                                                   ag_find_event_name};
    for (size_t i = 0; i < COUNT(finders); i++) {
        cr_expect_eq(finders[i](NULL, "a"), AG_NONE);
        cr_expect_eq(finders[i](hero.graph, NULL), AG_NONE);
    }
    cr_expect_eq(ag_find_node(hero.graph, 0, NULL), AG_NONE);
    const ag_status statuses[] = {ag_describe_graph(NULL, &(ag_graph_info){0}),
                                  ag_describe_graph(hero.graph, NULL),
                                  ag_describe_clip(hero.graph, 0, NULL),
                                  ag_describe_layer(hero.graph, 0, NULL),
                                  ag_describe_variable(hero.graph, 0, NULL),
                                  ag_describe_node(hero.graph, 0, NULL),
                                  ag_describe_motion(hero.graph, node_id("move"), 0, NULL),
                                  ag_describe_transition(hero.graph, 0, NULL)};
    for (size_t i = 0; i < COUNT(statuses); i++) cr_expect_eq(statuses[i], AG_ERROR_ARGUMENT, "call %zu", i);
}
