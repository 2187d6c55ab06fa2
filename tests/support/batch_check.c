/* Compares batched updates with single ones. */
#include "support/batch_check.h"

#include "support/compare.h"
#include "support/random_play.h"

enum { LARGEST_CROWD = 67 };

typedef struct crowd {
    dice random;
    size_t count;
    ag_instance *instances[LARGEST_CROWD], *references[LARGEST_CROWD];
    float dts[LARGEST_CROWD];
    ag_output *batch, *single;
} crowd;

/* The sizes lie just below, on and just above multiples of the vector widths. */
static crowd crowd_create(const trial *running, ag_isa isa) {
    static const size_t sizes[] = {1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 33, 64, LARGEST_CROWD};
    crowd made = {.random = running->random};
    made.count = ROLL_ONE_OF(&made.random, sizes);
    for (size_t i = 0; i < made.count; i++) {
        made.instances[i] = trial_instance(running);
        made.references[i] = trial_instance(running);
    }
    made.batch = trial_output(running, made.count, (ag_output_options){.isa = isa});
    made.single = trial_output(running, 1, (ag_output_options){.isa = AG_ISA_PORTABLE});
    REQUIRE(ag_output_isa(made.batch) == isa);
    return made;
}

static void crowd_destroy(crowd *all) {
    for (size_t i = 0; i < all->count; i++) {
        ag_instance_destroy(all->instances[i]);
        ag_instance_destroy(all->references[i]);
    }
    ag_output_destroy(all->batch);
    ag_output_destroy(all->single);
}

static void give_input(crowd *all, size_t count, bool one_dt) {
    for (size_t i = 0; i < count; i++) {
        dice again = all->random;
        give_random_input(&again, all->references[i]);
        give_random_input(&all->random, all->instances[i]);
        all->dts[i] = one_dt && i ? all->dts[0] : random_dt(&all->random);
    }
}

/* Returns how many it updated. Some calls leave the end of the output unused, or hold a lone instance. */
static size_t update_batch(crowd *all) {
    const unsigned kind = roll_below(&all->random, 8);
    const size_t count = kind == 0 ? 1 : kind == 1 ? 1 + roll_below(&all->random, all->count) : all->count;
    give_input(all, count, kind < 6);
    if (kind == 0)
        REQUIRE(ag_update(all->instances[0], all->dts[0], all->batch) == AG_OK);
    else if (kind < 6)
        REQUIRE(ag_update_many(all->instances, count, all->dts[0], all->batch) == AG_OK);
    else
        REQUIRE(ag_update_each(all->instances, count, all->dts, all->batch) == AG_OK);
    return count;
}

static void count_variety(const crowd *all, size_t index, batch_counts *counts) {
    ag_layer_state layer;
    REQUIRE(ag_get_layer(all->instances[index], AG_BASE_LAYER, &layer) == AG_OK);
    counts->updates++;
    counts->fading += layer.fading;
    counts->in_other_node += index && layer.node != ag_current_node(all->instances[index - 1], AG_BASE_LAYER);
}

static const char *frame_difference(crowd *all, batch_counts *counts) {
    const size_t count = update_batch(all);
    const ag_layer layer = roll_below(&all->random, ag_layer_count(ag_instance_graph(all->instances[0])));
    ag_sprite sprites[LARGEST_CROWD], sprite;
    REQUIRE(ag_get_sprites(all->instances, count, layer, all->batch, sprites) == AG_OK);
    for (size_t i = 0; i < count; i++) {
        REQUIRE(ag_update(all->references[i], all->dts[i], all->single) == AG_OK);
        const char *difference = output_difference(all->batch, i, all->single, 0);
        if (difference) return difference;
        ag_get_sprite(all->references[i], layer, all->single, 0, &sprite);
        if (!same_sprite(&sprites[i], &sprite)) return "a sprite";
        count_variety(all, i, counts);
    }
    return NULL;
}

const char *batch_difference(const trial *running, ag_isa isa, unsigned frames, batch_counts *counts) {
    crowd all = crowd_create(running, isa);
    const char *difference = NULL;
    for (unsigned frame = 0; frame < frames && !difference; frame++) difference = frame_difference(&all, counts);
    for (size_t i = 0; i < all.count && !difference; i++)
        difference = state_difference(all.instances[i], all.references[i]);
    crowd_destroy(&all);
    return difference;
}
