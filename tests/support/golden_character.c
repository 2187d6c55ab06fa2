/* Characters, for the golden hash: their frames, their smoothing, and their saved and packed bytes. */
#include "support/frames.h"
#include "support/golden.h"

enum { CHARACTER_FRAMES = 24 };

static uint64_t digest_states(uint64_t digest, const ag_character *played, ag_character *earlier) {
    buffer saved = saved_character(played), packed = packed_character(played, earlier);
    digest = digest_bytes(digest_bytes(digest, saved.bytes, saved.size), packed.bytes, packed.size);
    REQUIRE(ag_character_restore(earlier, saved.bytes, saved.size, NULL) == AG_OK);
    buffer_free(&saved);
    buffer_free(&packed);
    return digest;
}

/* Some inertial transitions follow each other at once, so that both ways to measure a velocity are used. */
static void give_input(dice *random, ag_instance *instance, unsigned number) {
    static const float numbers[] = {-1, -0.7F, -0.1F, 0, 1e-40F, 0.3F, 0.9F, 1};
    const ag_play_options inertial = {.fade = 0.3F, .restart = true, .inertial = true};
    REQUIRE(!ag_set_float(instance, number % 2, ROLL_ONE_OF(random, numbers)));
    if (number % 8 == 3) REQUIRE(!ag_fire(instance, 2));
    if (number % 8 == 4)
        REQUIRE(!ag_play(instance, ag_find_node(ag_instance_graph(instance), AG_BASE_LAYER, "c"), &inertial));
}

uint64_t golden_character(dice *random, const ag_rig *rig, ag_isa isa) {
    static const float dts[] = {0, 0.004F, 0.0166F, 0.0166F, 0.05F, 0.11F, 0.7F};
    const ag_character_options options = {.output.isa = isa};
    ag_character *played = ag_character_create(rig, &options), *earlier = ag_character_create(rig, &options);
    uint64_t digest = 0;
    for (unsigned number = 0; number < CHARACTER_FRAMES; number++) {
        give_input(random, ag_character_instance(played), number);
        if (number % 8 > 5) REQUIRE(!ag_character_smooth(played, earlier, 0.2F));
        ag_frame frame;
        REQUIRE(!ag_character_update(played, ROLL_ONE_OF(random, dts), &frame));
        digest = digest_frame_pose(digest_frame_update(digest, &frame), ag_rig_model(rig), &frame);
        if (number % 4 == 0) digest = digest_states(digest, played, earlier);
    }
    ag_character_destroy(played);
    ag_character_destroy(earlier);
    return digest;
}
