/* Updates a crowd and its twins, and compares all that they give. */
#include "support/twins.h"

#include "support/compare.h"
#include "support/golden.h"

#include <string.h>

/* The sizes lie around the edges of vectors and of tiles. Where the game is calm, most lanes stay on the vector path.
 */
void twins_start(twins *all, const ag_graph *graph, dice random, ag_isa isa, size_t most) {
    static const size_t sizes[] = {0, 1, 2, 5, 15, 16, 17, 33, 48, 63, 64, 65, 80, 131};
    static const unsigned unrests[] = {0, 1, 3, 3, 10, 30};
    *all = (twins){.graph = graph, .random = random};
    do all->count = ROLL_ONE_OF(&all->random, sizes);
    while (all->count > most);
    all->unrest = ROLL_ONE_OF(&all->random, unrests);
    all->crowd = ag_crowd_create(graph, all->count);
    all->snapshot = ag_crowd_create(graph, 3);
    all->spare = ag_instance_create(graph);
    for (size_t i = 0; i < MOST_TWINS; i++) REQUIRE((all->instances[i] = ag_instance_create(graph)));
    const uint32_t max_trace = roll_percent(&all->random, 20) ? 4 : 0;
    all->batch = ag_output_create_with(graph, MOST_TWINS, &(ag_output_options){.isa = isa, .max_trace = max_trace});
    all->single = ag_output_create_with(graph, 1, &(ag_output_options){.isa = AG_ISA_PORTABLE, .max_trace = max_trace});
    REQUIRE(all->crowd && all->snapshot && all->spare && all->batch && all->single);
}

static const char *member_difference(twins *all, size_t index) {
    buffer member = packed_state(ag_crowd_member(all->crowd, index), NULL),
           twin = packed_state(all->instances[index], NULL);
    const bool is_same = member.size == twin.size && memcmp(member.bytes, twin.bytes, twin.size) == 0;
    all->digest = digest_bytes(all->digest, member.bytes, member.size);
    buffer_free(&member);
    buffer_free(&twin);
    return is_same ? NULL : "the packed state";
}

static const char *trace_difference(const twins *all, size_t index) {
    size_t count, own_count;
    const ag_step *steps = ag_trace(all->batch, index, &count), *own = ag_trace(all->single, 0, &own_count);
    for (size_t i = 0; count == own_count && i < count; i++)
        if (memcmp(&steps[i], &own[i], offsetof(ag_step, fade) + sizeof own->fade) != 0) return "a step of the trace";
    return count == own_count ? NULL : "the length of the trace";
}

static void count_update(twins *all, const ag_instance *twin) {
    size_t events;
    ag_events(all->single, 0, &events);
    ag_layer_state layer = {0};
    for (ag_layer id = 0; !layer.fading && ag_get_layer(twin, id, &layer) == AG_OK;) id++;
    all->counts.updates++;
    all->counts.fading += layer.fading;
    all->counts.uneventful += !events;
}

/* `motion` is what the crowd gave. */
static const char *update_twin(twins *all, ag_instance *twin, float dt, const ag_root_motion *motion) {
    ag_root_motion own;
    REQUIRE(!(all->rig ? ag_update_with_root_motion(twin, dt, all->single, all->rig, &own)
                       : ag_update(twin, dt, all->single)));
    if (!all->rig) return NULL;
    all->counts.moving += !same_bits(own.translation[2], 0);
    return same_root_motion(motion, &own) ? NULL : "root motion";
}

/* Updates the twins of a range that the crowd has just updated. Looking at sprites brings the members' instances up to
 * date, which could hide a fault, so that is done only now and then. */
static const char *range_difference(twins *all, member_range range, const float *dts, const ag_root_motion *motions) {
    const ag_layer layer = roll_below(&all->random, ag_layer_count(all->graph));
    const bool has_sprites = roll_percent(&all->random, 10);
    ag_sprite sprites[MOST_TWINS], sprite;
    ag_node nodes[MOST_TWINS];
    REQUIRE(ag_crowd_current_nodes(all->crowd, layer, range.first, range.count, nodes) == AG_OK);
    if (has_sprites)
        REQUIRE(ag_crowd_get_sprites(all->crowd, range.first, range.count, layer, all->batch, sprites) == AG_OK);
    for (size_t i = 0; i < range.count; i++) {
        ag_instance *twin = all->instances[range.first + i];
        const char *difference = update_twin(all, twin, dts[i], &motions[i]);
        if (!difference) difference = output_difference(all->batch, i, all->single, 0);
        if (!difference) difference = trace_difference(all, i);
        if (difference) return difference;
        if (nodes[i] != ag_current_node(twin, layer)) return "the current node";
        if (has_sprites) ag_get_sprite(twin, layer, all->single, 0, &sprite);
        if (has_sprites && !same_sprite(&sprites[i], &sprite)) return "a sprite";
        all->digest = digest_output(all->digest, all->batch, i);
        count_update(all, twin);
    }
    return ag_samples(all->batch, range.count, NULL) ? "the number of results" : NULL;
}

static float choose_dt(twins *all) { return roll_percent(&all->random, 60) ? 1.0F / 60 : golden_dt(&all->random); }

static ag_status update_crowd(twins *all, member_range range, const float *dts, bool has_one_dt,
                              ag_root_motion *motions) {
    if (!all->rig)
        return has_one_dt ? ag_crowd_update(all->crowd, range.first, range.count, dts[0], all->batch)
                          : ag_crowd_update_each(all->crowd, range.first, range.count, dts, all->batch);
    return has_one_dt ? ag_crowd_update_with_root_motion(all->crowd, range.first, range.count, dts[0], all->batch,
                                                         all->rig, motions)
                      : ag_crowd_update_each_with_root_motion(all->crowd, range.first, range.count, dts, all->batch,
                                                              all->rig, motions);
}

static const char *update_range(twins *all, member_range range) {
    const bool has_one_dt = roll_percent(&all->random, 70);
    float dts[MOST_TWINS] = {choose_dt(all)};
    for (size_t i = 1; i < range.count; i++) dts[i] = has_one_dt ? dts[0] : choose_dt(all);
    ag_root_motion motions[MOST_TWINS];
    REQUIRE(update_crowd(all, range, dts, has_one_dt, motions) == AG_OK);
    return range_difference(all, range, dts, motions);
}

const char *twins_play(twins *all, unsigned frames) {
    const char *difference = NULL;
    while (frames-- && !difference) {
        give_twins_input(all);
        difference = update_range(all, random_range(all));
        if (!difference && all->count) difference = member_difference(all, roll_below(&all->random, all->count));
    }
    return difference;
}

const char *twins_end(twins *all) {
    const char *difference = NULL;
    for (size_t i = 0; i < all->count && !difference; i++) difference = member_difference(all, i);
    for (size_t i = 0; i < MOST_TWINS; i++) ag_instance_destroy(all->instances[i]);
    ag_instance_destroy(all->spare);
    ag_crowd_destroy(all->crowd);
    ag_crowd_destroy(all->snapshot);
    ag_output_destroy(all->batch);
    ag_output_destroy(all->single);
    return difference;
}
