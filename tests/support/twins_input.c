/* Makes each kind of call on a crowd, and the same on its twins. */
#include "support/compare.h"
#include "support/golden.h"
#include "support/twins.h"

#include <string.h>

member_range random_range(twins *all) {
    if (roll_percent(&all->random, 40)) return (member_range){0, all->count};
    const size_t first = roll_below(&all->random, all->count + 1);
    return (member_range){first, roll_below(&all->random, all->count - first + 1)};
}

/* ---- Variables ---- */

static bool is_finite(const float *value) {
    uint32_t bits;
    memcpy(&bits, value, sizeof bits);
    return bits << 1 < 0xFF000000U;
}

/* Some members get a new value, and the others the one that they have. Returns whether all are finite. */
static bool choose_floats(twins *all, ag_variable id, member_range range, float *values) {
    REQUIRE(ag_crowd_get_floats(all->crowd, id, range.first, range.count, values) == AG_OK);
    const bool may_be_bad = roll_percent(&all->random, 10);
    bool are_finite = true;
    for (size_t i = 0; i < range.count; i++) {
        float own;
        REQUIRE(ag_get_float(all->instances[range.first + i], id, &own) == AG_OK && same_bits(own, values[i]));
        if (!roll_percent(&all->random, 20 + all->unrest)) continue;
        do values[i] = golden_value(&all->random);
        while (!may_be_bad && !is_finite(&values[i]));
        are_finite &= is_finite(&values[i]);
    }
    return are_finite;
}

static void set_floats(twins *all, ag_variable id, member_range range) {
    float xs[MOST_TWINS], ys[MOST_TWINS];
    const unsigned kind = roll_below(&all->random, 8);
    bool are_finite = choose_floats(all, id, range, xs);
    if (kind == 0) are_finite &= choose_floats(all, id, range, ys);
    const ag_status status = kind == 0   ? ag_crowd_face(all->crowd, id, range.first, range.count, xs, ys)
                             : kind == 1 ? ag_crowd_snap_floats(all->crowd, id, range.first, range.count, xs)
                                         : ag_crowd_set_floats(all->crowd, id, range.first, range.count, xs);
    REQUIRE(status == (are_finite ? AG_OK : AG_ERROR_BAD_VALUE));
    for (size_t i = 0; are_finite && i < range.count; i++) {
        ag_instance *twin = all->instances[range.first + i];
        REQUIRE((kind == 0 ? ag_face(twin, id, xs[i], ys[i])
                           : (kind == 1 ? ag_snap_float : ag_set_float)(twin, id, xs[i])) == AG_OK);
    }
}

static void set_ints(twins *all, ag_variable id, member_range range) {
    int32_t values[MOST_TWINS], own;
    REQUIRE(ag_crowd_get_ints(all->crowd, id, range.first, range.count, values) == AG_OK);
    for (size_t i = 0; i < range.count; i++) {
        REQUIRE(ag_get_int(all->instances[range.first + i], id, &own) == AG_OK && own == values[i]);
        const size_t bound = roll_percent(&all->random, 10) ? 1U << 26 : 6;
        if (roll_percent(&all->random, all->unrest)) values[i] = (int32_t)roll_below(&all->random, bound) - 2;
        REQUIRE(ag_set_int(all->instances[range.first + i], id, values[i]) == AG_OK);
    }
    REQUIRE(ag_crowd_set_ints(all->crowd, id, range.first, range.count, values) == AG_OK);
}

static void get_bools(twins *all, ag_variable id, member_range range, bool *values) {
    bool own;
    REQUIRE(ag_crowd_get_bools(all->crowd, id, range.first, range.count, values) == AG_OK);
    for (size_t i = 0; i < range.count; i++)
        REQUIRE(ag_get_bool(all->instances[range.first + i], id, &own) == AG_OK && own == values[i]);
}

static void set_bools(twins *all, ag_variable id, member_range range) {
    bool values[MOST_TWINS];
    get_bools(all, id, range, values);
    for (size_t i = 0; i < range.count; i++) {
        values[i] ^= roll_percent(&all->random, all->unrest);
        REQUIRE(ag_set_bool(all->instances[range.first + i], id, values[i]) == AG_OK);
    }
    REQUIRE(ag_crowd_set_bools(all->crowd, id, range.first, range.count, values) == AG_OK);
}

static void set_triggers(twins *all, ag_variable id, member_range range) {
    bool which[MOST_TWINS];
    get_bools(all, id, range, which);
    const bool clears = roll_percent(&all->random, 20), for_all = roll_percent(&all->random, 5);
    for (size_t i = 0; i < range.count; i++) {
        which[i] = for_all || roll_percent(&all->random, all->unrest);
        if (which[i]) REQUIRE((clears ? ag_clear_trigger : ag_fire)(all->instances[range.first + i], id) == AG_OK);
    }
    REQUIRE((clears ? ag_crowd_clear_triggers : ag_crowd_fire)(all->crowd, id, range.first, range.count,
                                                               for_all ? NULL : which) == AG_OK);
}

static void set_variable(twins *all) {
    static void (*const setters[])(twins *, ag_variable, member_range) = {[AG_TYPE_FLOAT] = set_floats,
                                                                          [AG_TYPE_INT] = set_ints,
                                                                          [AG_TYPE_BOOL] = set_bools,
                                                                          [AG_TYPE_TRIGGER] = set_triggers};
    const ag_variable id = roll_below(&all->random, ag_variable_count(all->graph));
    ag_variable_info variable;
    REQUIRE(ag_describe_variable(all->graph, id, &variable) == AG_OK);
    setters[variable.type](all, id, random_range(all));
}

/* ---- One member ---- */

/* Games mostly ask for the node that is current already. */
static void request_play(twins *all, size_t index) {
    static const float fades[] = {0, 0.1F, 0.25F, 0.25F, 1, 3, -1};
    dice *random = &all->random;
    ag_instance *twin = all->instances[index];
    const ag_node node =
        roll_percent(random, 30) ? ag_current_node(twin, AG_BASE_LAYER) : roll_below(random, ag_node_count(all->graph));
    ag_play_options options = {.fade = ROLL_ONE_OF(random, fades)};
    options.restart = roll_percent(random, 20);
    options.force = roll_percent(random, 30);
    options.inertial = roll_percent(random, 10);
    if (roll_percent(random, 10)) options.offset = golden_value(random);
    if (roll_percent(random, 10)) options.speed = golden_value(random);
    const ag_clip clip = roll_below(random, ag_clip_count(all->graph) + 1);
    const ag_status status = ag_play_clip(twin, node, clip, &options);
    REQUIRE(ag_crowd_play_clip(all->crowd, index, node, clip, &options) == status);
    if (status) REQUIRE(ag_crowd_play(all->crowd, index, node, &options) == ag_play(twin, node, &options));
}

static void direct_member(twins *all, size_t index) {
    ag_instance *twin = all->instances[index];
    const unsigned kind = roll_below(&all->random, 20);
    const float fade = golden_value(&all->random);
    if (kind == 0) {
        const ag_layer layer = roll_below(&all->random, ag_layer_count(all->graph) + 1);
        REQUIRE(ag_crowd_stop(all->crowd, index, layer, fade) == ag_stop(twin, layer, fade));
    } else if (kind < 4) {
        const ag_variant id = roll_below(&all->random, ag_variant_count(all->graph) + 2);
        const ag_variant variant = id > ag_variant_count(all->graph) ? AG_NO_VARIANT : id;
        REQUIRE(ag_crowd_set_variant(all->crowd, index, variant, fade) == ag_set_variant(twin, variant, fade));
    } else if (kind < 6) {
        const uint32_t seed = (uint32_t)roll(&all->random);
        REQUIRE(ag_crowd_set_seed(all->crowd, index, seed) == AG_OK && ag_set_seed(twin, seed) == AG_OK);
    } else {
        request_play(all, index);
    }
}

/* ---- Members ---- */

static void add_member(twins *all) {
    const size_t source = roll_below(&all->random, all->count + 2);
    if (all->count == MOST_TWINS) return;
    size_t index = 0;
    REQUIRE(ag_crowd_add(all->crowd, ag_crowd_member(all->crowd, source), &index) == AG_OK && index == all->count);
    REQUIRE((source < all->count ? ag_instance_copy(all->instances[index], all->instances[source])
                                 : ag_instance_reset(all->instances[index])) == AG_OK);
    all->count++;
}

static void resize(twins *all) {
    const size_t wanted = all->count + roll_below(&all->random, 7), count = wanted < 3 ? 0 : wanted - 3;
    if (count > MOST_TWINS) return;
    REQUIRE(ag_crowd_resize(all->crowd, count) == AG_OK);
    for (size_t i = all->count; i < count; i++) ag_instance_reset(all->instances[i]);
    all->count = count;
}

/* The game goes on with the copy. */
static void take_snapshot(twins *all) {
    ag_crowd *copy = all->snapshot;
    REQUIRE(ag_crowd_copy(copy, all->crowd) == AG_OK);
    all->snapshot = all->crowd;
    all->crowd = copy;
}

/* A restored state has none of the fast path's notes. */
static void restore_member(twins *all, size_t index) {
    buffer state = saved_state(ag_crowd_member(all->crowd, index));
    REQUIRE(ag_instance_restore(all->spare, state.bytes, state.size, NULL) == AG_OK);
    REQUIRE(ag_crowd_set_instance(all->crowd, index, all->spare) == AG_OK);
    buffer_free(&state);
}

static void replace_member(twins *all, size_t index) {
    const size_t other = roll_below(&all->random, all->count);
    switch (roll_below(&all->random, 5)) {
    case 0:
        REQUIRE(ag_crowd_remove(all->crowd, index) == AG_OK);
        ag_instance_copy(all->instances[index], all->instances[--all->count]);
        break;
    case 1:
        REQUIRE(ag_crowd_reset(all->crowd, index, 1) == AG_OK);
        ag_instance_reset(all->instances[index]);
        break;
    case 2:
        ag_instance_copy(all->instances[index], all->instances[other]);
        REQUIRE(ag_crowd_set_instance(all->crowd, index, all->instances[other]) == AG_OK);
        break;
    case 3: restore_member(all, index); break;
    default: /* the twin goes on from the member's state, so that must hold all that its next update needs */
        REQUIRE(ag_crowd_get_instance(all->crowd, index, all->spare) == AG_OK);
        REQUIRE(!state_difference(all->spare, all->instances[index]));
        ag_instance_copy(all->instances[index], all->spare);
    }
}

void give_twins_input(twins *all) {
    while (ag_variable_count(all->graph) && roll_percent(&all->random, 70)) set_variable(all);
    for (size_t i = 0; i < all->count; i++)
        while (roll_percent(&all->random, all->unrest)) direct_member(all, i);
    if (roll_percent(&all->random, 10)) add_member(all);
    if (roll_percent(&all->random, 5)) resize(all);
    if (roll_percent(&all->random, 5)) take_snapshot(all);
    while (all->count && roll_percent(&all->random, 30)) replace_member(all, roll_below(&all->random, all->count));
    REQUIRE(ag_crowd_count(all->crowd) == all->count);
}
