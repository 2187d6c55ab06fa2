/* The calls on a crowd: what they refuse, that a refused call changes nothing, and what they allocate. */
#include "support/allocator.h"
#include "support/compare.h"
#include "support/require.h"

#include <animgraph/crowd.h>
#include <criterion/criterion.h>
#include <math.h>

enum { MEMBERS = 70 };

static ledger memory;
static ag_graph *graph, *other_graph;
static ag_crowd *crowd, *before;
static ag_output *output;
static ag_variable speed, health, aiming, attack;
static float floats[MEMBERS];
static int32_t ints[MEMBERS];
static bool bools[MEMBERS];

/* Every member gets a speed of its own, so that they can be told apart. */
static void set_up(void) {
    graph = ag_graph_load_file("graphs/hero.json", &(ag_load_options){.allocator = ledger_allocator(&memory)}, NULL);
    other_graph = ag_graph_load_file("graphs/locomotion.json", NULL, NULL);
    crowd = ag_crowd_create(graph, MEMBERS);
    before = ag_crowd_create(graph, 0);
    output = ag_output_create(graph, MEMBERS);
    REQUIRE(other_graph && crowd && before && output);
    speed = ag_find_variable(graph, "speed");
    health = ag_find_variable(graph, "health");
    aiming = ag_find_variable(graph, "aiming");
    attack = ag_find_variable(graph, "attack");
    for (size_t i = 0; i < MEMBERS; i++) floats[i] = (float)i / 16;
    REQUIRE(ag_crowd_snap_floats(crowd, speed, 0, MEMBERS, floats) == AG_OK);
    REQUIRE(ag_crowd_update(crowd, 0, MEMBERS, 0.1F, output) == AG_OK);
    REQUIRE(ag_crowd_copy(before, crowd) == AG_OK);
}

static void tear_down(void) {
    ag_output_destroy(output);
    ag_crowd_destroy(crowd);
    ag_crowd_destroy(before);
    ag_graph_destroy(graph);
    ag_graph_destroy(other_graph);
    REQUIRE(memory.live_blocks == 0);
}

TestSuite(calls, .init = set_up, .fini = tear_down);

static void assert_unchanged(void) {
    cr_assert_eq(ag_crowd_count(crowd), MEMBERS);
    for (size_t i = 0; i < MEMBERS; i++)
        cr_assert_null(state_difference(ag_crowd_member(crowd, i), ag_crowd_member(before, i)), "member %zu", i);
    cr_assert_not_null(ag_samples(output, MEMBERS - 1, NULL), "the output has lost its results");
}

static float speed_of(size_t index) {
    float value = NAN;
    cr_assert_eq(ag_crowd_get_floats(crowd, speed, index, 1, &value), AG_OK);
    return value;
}

static void assert_range_is_refused(ag_crowd *it, size_t first, size_t count) {
    ag_node nodes[MEMBERS];
    ag_sprite sprites[MEMBERS];
    cr_assert_eq(ag_crowd_set_floats(it, speed, first, count, floats), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_crowd_snap_floats(it, speed, first, count, floats), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_crowd_face(it, speed, first, count, floats, floats), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_crowd_set_ints(it, health, first, count, ints), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_crowd_set_bools(it, aiming, first, count, bools), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_crowd_fire(it, attack, first, count, NULL), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_crowd_clear_triggers(it, attack, first, count, NULL), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_crowd_get_floats(it, speed, first, count, floats), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_crowd_get_ints(it, health, first, count, ints), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_crowd_get_bools(it, aiming, first, count, bools), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_crowd_current_nodes(it, AG_BASE_LAYER, first, count, nodes), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_crowd_reset(it, first, count), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_crowd_update(it, first, count, 0.1F, output), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_crowd_update_each(it, first, count, floats, output), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_crowd_get_sprites(it, first, count, AG_BASE_LAYER, output, sprites), AG_ERROR_ARGUMENT);
}

static void assert_index_is_refused(ag_crowd *it, size_t index) {
    ag_instance *instance = ag_instance_create(graph);
    cr_assert_null(ag_crowd_member(it, index));
    cr_assert_eq(ag_crowd_remove(it, index), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_crowd_get_instance(it, index, instance), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_crowd_set_instance(it, index, instance), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_crowd_play(it, index, ag_find_node(graph, 0, "cheer"), NULL), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_crowd_play_clip(it, index, ag_find_node(graph, 0, "scripted"), 0, NULL), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_crowd_stop(it, index, AG_BASE_LAYER, 0), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_crowd_set_variant(it, index, 0, 0), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_crowd_set_seed(it, index, 1), AG_ERROR_ARGUMENT);
    ag_instance_destroy(instance);
}

Test(calls, refuse_members_that_the_crowd_does_not_have) {
    assert_range_is_refused(crowd, 1, MEMBERS);
    assert_range_is_refused(crowd, MEMBERS + 1, 0);
    assert_range_is_refused(crowd, 2, SIZE_MAX);
    assert_range_is_refused(crowd, SIZE_MAX, 2);
    assert_index_is_refused(crowd, MEMBERS);
    assert_index_is_refused(crowd, SIZE_MAX);
    assert_unchanged();
}

Test(calls, refuse_null) {
    assert_range_is_refused(NULL, 0, 0);
    assert_index_is_refused(NULL, 0);
    cr_assert_null(ag_crowd_create(NULL, 1));
    cr_assert_eq(ag_crowd_count(NULL), 0);
    cr_assert_null(ag_crowd_graph(NULL));
    cr_assert_eq(ag_crowd_resize(NULL, 1), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_crowd_add(NULL, NULL, NULL), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_crowd_copy(crowd, NULL), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_crowd_copy(NULL, crowd), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_crowd_set_floats(crowd, speed, 0, 1, NULL), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_crowd_face(crowd, speed, 0, 1, floats, NULL), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_crowd_get_ints(crowd, health, 0, 1, NULL), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_crowd_current_nodes(crowd, AG_BASE_LAYER, 0, 1, NULL), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_crowd_get_instance(crowd, 0, NULL), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_crowd_set_instance(crowd, 0, NULL), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_crowd_update(crowd, 0, 2, 0.1F, NULL), AG_ERROR_ARGUMENT);
    cr_assert_eq(ag_crowd_update_each(crowd, 0, 2, NULL, output), AG_ERROR_ARGUMENT);
    ag_crowd_destroy(NULL);
    assert_unchanged();
}

Test(calls, refuse_unknown_ids_and_wrong_types) {
    ag_node node;
    cr_assert_eq(ag_crowd_set_floats(crowd, AG_NONE, 0, MEMBERS, floats), AG_ERROR_UNKNOWN_ID);
    cr_assert_eq(ag_crowd_current_nodes(crowd, ag_layer_count(graph), 0, 1, &node), AG_ERROR_UNKNOWN_ID);
    cr_assert_eq(ag_crowd_play(crowd, 0, AG_NONE, NULL), AG_ERROR_UNKNOWN_ID);
    cr_assert_eq(ag_crowd_set_variant(crowd, 0, AG_NONE, 0), AG_ERROR_UNKNOWN_ID);
    cr_assert_eq(ag_crowd_set_floats(crowd, health, 0, MEMBERS, floats), AG_ERROR_WRONG_TYPE);
    cr_assert_eq(ag_crowd_set_ints(crowd, speed, 0, MEMBERS, ints), AG_ERROR_WRONG_TYPE);
    cr_assert_eq(ag_crowd_set_bools(crowd, attack, 0, MEMBERS, bools), AG_ERROR_WRONG_TYPE);
    cr_assert_eq(ag_crowd_fire(crowd, aiming, 0, MEMBERS, NULL), AG_ERROR_WRONG_TYPE);
    cr_assert_eq(ag_crowd_get_floats(crowd, aiming, 0, MEMBERS, floats), AG_ERROR_WRONG_TYPE);
    assert_unchanged();
}

Test(calls, with_one_bad_number_change_no_member) {
    for (size_t i = 0; i < MEMBERS; i++) floats[i] = 1;
    floats[MEMBERS - 1] = -1;
    cr_assert_eq(ag_crowd_update_each(crowd, 0, MEMBERS, floats, output), AG_ERROR_BAD_VALUE);
    cr_assert_eq(ag_crowd_update(crowd, 0, MEMBERS, NAN, output), AG_ERROR_BAD_VALUE);
    floats[MEMBERS - 1] = NAN;
    cr_assert_eq(ag_crowd_set_floats(crowd, speed, 0, MEMBERS, floats), AG_ERROR_BAD_VALUE);
    floats[MEMBERS - 1] = -INFINITY;
    cr_assert_eq(ag_crowd_snap_floats(crowd, speed, 0, MEMBERS, floats), AG_ERROR_BAD_VALUE);
    cr_assert_eq(ag_crowd_face(crowd, speed, 0, MEMBERS, floats, floats), AG_ERROR_BAD_VALUE);
    cr_assert_eq(ag_crowd_set_variant(crowd, 0, 0, -1), AG_ERROR_BAD_VALUE);
    assert_unchanged();
}

Test(calls, refuse_objects_of_another_graph) {
    ag_instance *instance = ag_instance_create(other_graph);
    ag_output *other_output = ag_output_create(other_graph, MEMBERS);
    ag_crowd *other_crowd = ag_crowd_create(other_graph, 1);
    cr_assert_eq(ag_crowd_add(crowd, instance, NULL), AG_ERROR_WRONG_GRAPH);
    cr_assert_eq(ag_crowd_set_instance(crowd, 0, instance), AG_ERROR_WRONG_GRAPH);
    cr_assert_eq(ag_crowd_get_instance(crowd, 0, instance), AG_ERROR_WRONG_GRAPH);
    cr_assert_eq(ag_crowd_update(crowd, 0, MEMBERS, 0.1F, other_output), AG_ERROR_WRONG_GRAPH);
    cr_assert_eq(ag_crowd_copy(crowd, other_crowd), AG_ERROR_WRONG_GRAPH);
    assert_unchanged();
    ag_instance_destroy(instance);
    ag_output_destroy(other_output);
    ag_crowd_destroy(other_crowd);
}

Test(calls, need_room_in_the_output) {
    ag_output *for_one = ag_output_create(graph, 1);
    cr_assert_eq(ag_crowd_update(crowd, 0, 2, 0.1F, for_one), AG_ERROR_NO_ROOM);
    assert_unchanged();
    cr_assert_eq(ag_crowd_update(crowd, 40, 1, 0.1F, for_one), AG_OK);
    cr_assert_eq(ag_crowd_update(before, 0, MEMBERS, 0.1F, output), AG_OK);
    cr_assert_null(output_difference(for_one, 0, output, 40));
    ag_output_destroy(for_one);
}

Test(calls, on_an_empty_range_leave_an_empty_output) {
    cr_assert_eq(ag_crowd_set_floats(crowd, speed, MEMBERS, 0, NULL), AG_OK);
    cr_assert_eq(ag_crowd_update_each(crowd, MEMBERS, 0, NULL, output), AG_OK);
    cr_assert_null(ag_samples(output, 0, NULL));
}

Test(calls, that_run_out_of_memory_change_nothing) {
    ag_crowd *larger = ag_crowd_create(graph, 1000), *full = ag_crowd_create(graph, AG_CROWD_TILE);
    cr_assert_null(ag_crowd_create(graph, SIZE_MAX));
    cr_assert_eq(ag_crowd_resize(crowd, SIZE_MAX / 2), AG_ERROR_NO_ROOM);
    memory.keeps_failing = true;
    memory.failing_request = memory.requests + 2;
    cr_assert_null(ag_crowd_create(graph, 1));
    cr_assert_null(ag_crowd_create(graph, 1));
    cr_assert_eq(ag_crowd_resize(crowd, 1000), AG_ERROR_NO_ROOM);
    cr_assert_eq(ag_crowd_copy(crowd, larger), AG_ERROR_NO_ROOM);
    cr_assert_eq(ag_crowd_add(full, NULL, NULL), AG_ERROR_NO_ROOM);
    cr_assert_eq(ag_crowd_count(full), AG_CROWD_TILE);
    assert_unchanged();
    ag_crowd_destroy(larger);
    ag_crowd_destroy(full);
}

Test(calls, allocate_only_to_grow) {
    const size_t requests = memory.requests;
    cr_assert_eq(ag_crowd_fire(crowd, attack, 0, MEMBERS, NULL), AG_OK);
    cr_assert_eq(ag_crowd_update(crowd, 3, MEMBERS - 5, 0.1F, output), AG_OK);
    cr_assert_eq(ag_crowd_resize(crowd, 0), AG_OK);
    cr_assert_eq(ag_crowd_add(crowd, NULL, NULL), AG_OK);
    cr_assert_eq(ag_crowd_copy(crowd, before), AG_OK);
    cr_assert_eq(memory.requests, requests);
    for (size_t i = 0; i < 3000; i++) cr_assert_eq(ag_crowd_add(crowd, NULL, NULL), AG_OK);
    cr_assert_lt(memory.requests - requests, 12);
}

Test(calls, add_a_copy_of_a_member_even_as_the_crowd_moves) {
    for (size_t index = 0; index < 300;) cr_assert_eq(ag_crowd_add(crowd, ag_crowd_member(crowd, 16), &index), AG_OK);
    for (size_t i = MEMBERS; i < ag_crowd_count(crowd); i++) cr_assert_eq(speed_of(i), 1);
    cr_assert_eq(speed_of(32), 2);
}

Test(calls, remove_moves_the_last_member_into_the_gap) {
    cr_assert_eq(ag_crowd_remove(crowd, 3), AG_OK);
    cr_assert_eq(ag_crowd_count(crowd), MEMBERS - 1);
    cr_assert_eq(speed_of(3), floats[MEMBERS - 1]);
    cr_assert_eq(speed_of(4), floats[4]);
}
