/* A character that has been rolled back, moved, restored, unpacked or left unposed gives the same bits as one that was
 * left alone, whatever transitions are running or about to start. */
#include "character/character.h"
#include "support/frames.h"
#include "support/random_model.h"
#include "support/random_play.h"
#include "support/trial_assert.h"

#include <string.h>

enum { SEEDS = 40, FRAMES = 60, MOST_CLIPS = 64 };

typedef struct character_trial {
    trial trial;
    ag_model *model;
    ag_rig *rig;
    ag_workspace *workspace;
    ag_character *earlier; /* a copy from a few frames ago, which shares the workspace */
} character_trial;

/* How many interruptions fell into an inertial transition, and how many came just before one. */
static unsigned during_transitions, before_transitions;

/* A drawn model, whose animations take turns to stand for the graph's clips. Its joints have the masks' names. */
static ag_model *model_for(trial *running) {
    drawn_model *drawn = draw_model(&running->random);
    ag_animation_source animations[MOST_CLIPS];
    REQUIRE(ag_clip_count(running->graph) <= MOST_CLIPS);
    for (ag_clip clip = 0; clip < ag_clip_count(running->graph); clip++) {
        ag_clip_info info;
        REQUIRE(ag_describe_clip(running->graph, clip, &info) == AG_OK);
        animations[clip] = drawn->animations[clip % DRAWN_ANIMATIONS];
        animations[clip].name = info.name;
        animations[clip].duration = info.duration;
    }
    drawn->source.animations = animations;
    drawn->source.animation_count = ag_clip_count(running->graph);
    drawn->joints[2].name = "spine";
    ag_model *model = ag_model_create(&drawn->source, NULL, NULL);
    free(drawn);
    return model;
}

/* Every other seed plays one of the graphs that are made for drawn models, which have every kind of layer, or IK. */
static character_trial start_trial(unsigned seed) {
    character_trial started = {.trial = trial_start(seed, WITH_EVERYTHING & ~(WITH_SPRITES | WITH_OPACITY))};
    if (seed % 2) {
        started.model = model_for(&started.trial);
    } else {
        drawn_model *drawn = draw_model(&started.trial.random);
        started.model = ag_model_create(&drawn->source, NULL, NULL);
        buffer_free(&started.trial.text);
        if (seed % 4)
            started.trial.text = draw_ik_graph(&started.trial.random, drawn);
        else
            buffer_printf(&started.trial.text, "%s", drawn_model_graph);
        free(drawn);
    }
    const ag_rig_options options = {
        .graph.skip_checks = true, .model = started.model, .root = {.joint = "node1", .mirror_axis = {1}}};
    ag_report *report;
    started.rig = ag_rig_load_memory(started.trial.text.bytes, started.trial.text.size, &options, &report);
    assert_trial(&started.trial, started.rig, "%s", ag_report_text(report));
    ag_report_destroy(report);
    started.workspace = ag_workspace_create(started.rig, NULL);
    started.earlier = ag_character_create(started.rig, &(ag_character_options){.workspace = started.workspace});
    return started;
}

static void end_trial(character_trial *ended) {
    ag_character_destroy(ended->earlier);
    ag_workspace_destroy(ended->workspace);
    ag_rig_destroy(ended->rig);
    ag_model_destroy(ended->model);
    trial_end(&ended->trial);
}

static void give_input(dice *random, ag_character *played) {
    ag_instance *instance = ag_character_instance(played);
    give_random_input(random, instance);
    if (!roll_percent(random, 20)) return;
    const ag_play_options options = {
        .fade = (float)roll_between(random, 0.01, 0.6), .restart = true, .force = true, .inertial = true};
    ag_play(instance, roll_below(random, ag_node_count(ag_instance_graph(instance))), &options); /* some are refused */
}

/* Leaves the character in a state of its own, with stale offsets and samples. */
static void run_ahead(character_trial *running, ag_character *played) {
    ag_frame frame;
    for (unsigned left = 1 + roll_below(&running->trial.random, 5); left; left--) {
        give_input(&running->trial.random, played);
        REQUIRE(ag_character_update(played, random_dt(&running->trial.random), &frame) == AG_OK);
    }
}

static uint64_t digest_pose_of(const character_trial *running, ag_character *posed) {
    ag_frame frame;
    REQUIRE(ag_character_pose(posed, &frame) == AG_OK);
    return digest_frame_pose(0, running->model, &frame);
}

/* Returns the character that takes over from `played`, whose input for this frame has been given. */
typedef ag_character *(*interruption)(character_trial *running, ag_character *played);

/* The first of the pair is posed in every frame, and the second only now and then. */
static void compare_frame(character_trial *running, ag_character *const pair[2], unsigned number) {
    const float dt = roll_percent(&running->trial.random, 50) ? 1.0F / 60 : random_dt(&running->trial.random);
    ag_frame frames[2];
    REQUIRE(ag_character_update(pair[0], dt, &frames[0]) == AG_OK);
    REQUIRE(ag_character_advance(pair[1], dt, &frames[1]) == AG_OK);
    assert_trial(&running->trial, digest_frame_update(0, &frames[0]) == digest_frame_update(0, &frames[1]),
                 "the update of frame %u differs", number);
    if (roll_percent(&running->trial.random, 60))
        assert_trial(&running->trial,
                     digest_frame_pose(0, running->model, &frames[0]) == digest_pose_of(running, pair[1]),
                     "the pose of frame %u differs", number);
    if (number % 8 == 7)
        assert_trial(&running->trial, same_character(pair[0], pair[1]), "the state of frame %u differs", number);
}

static void play_frame(character_trial *running, ag_character *pair[2], interruption interrupt, unsigned number) {
    dice *random = &running->trial.random, again = *random;
    give_input(&again, pair[0]);
    give_input(random, pair[1]);
    if (roll_percent(random, 5))
        for (size_t i = 0; i < 2; i++) REQUIRE(ag_character_smooth(pair[i], running->earlier, 0.25F) == AG_OK);
    const bool is_interrupted = roll_percent(random, 30);
    const bool was_in_transition = ag_running_offsets(pair[0], AG_TRANSITION_OFFSETS);
    if (is_interrupted) {
        pair[1] = interrupt(running, pair[1]);
        assert_trial(&running->trial, digest_pose_of(running, pair[0]) == digest_pose_of(running, pair[1]),
                     "the pose before frame %u differs", number);
    }
    compare_frame(running, pair, number);
    during_transitions += is_interrupted && was_in_transition;
    before_transitions += is_interrupted && !was_in_transition && ag_running_offsets(pair[0], AG_TRANSITION_OFFSETS);
    if (roll_percent(random, 30)) REQUIRE(ag_character_copy(running->earlier, pair[0]) == AG_OK);
}

static void check_seeds(interruption interrupt) {
    for (unsigned seed = first_seed(); seed < end_costly_seed(SEEDS); seed++) {
        character_trial running = start_trial(seed);
        ag_character *pair[] = {ag_character_create(running.rig, NULL), ag_character_create(running.rig, NULL)};
        for (unsigned number = 0; number < FRAMES; number++) play_frame(&running, pair, interrupt, number);
        for (size_t i = 0; i < 2; i++) ag_character_destroy(pair[i]);
        end_trial(&running);
    }
    cr_assert_gt(during_transitions, 20);
    cr_assert_gt(before_transitions, 3);
}

static ag_character *roll_back(character_trial *running, ag_character *played) {
    ag_character *kept = ag_character_create(running->rig, &(ag_character_options){.workspace = running->workspace});
    REQUIRE(ag_character_copy(kept, played) == AG_OK);
    run_ahead(running, played);
    REQUIRE(ag_character_copy(played, kept) == AG_OK);
    ag_character_destroy(kept);
    return played;
}

Test(characters, rolled_back_give_the_same_bits) { check_seeds(roll_back); }

static ag_character *move(character_trial *running, ag_character *played) {
    const size_t size = ag_character_size(running->rig, NULL);
    ag_character *moved = memcpy(ag_character_create(running->rig, NULL), played, size);
    run_ahead(running, played);
    ag_character_destroy(played);
    return moved;
}

Test(characters, moved_give_the_same_bits) { check_seeds(move); }

static ag_character *restore(character_trial *running, ag_character *played) {
    buffer state = saved_character(played);
    run_ahead(running, played);
    REQUIRE(ag_character_restore(played, state.bytes, state.size, NULL) == AG_OK);
    buffer_free(&state);
    return played;
}

Test(characters, restored_give_the_same_bits) { check_seeds(restore); }

/* It is whole, a difference from another character, or a difference from the one that it is unpacked into. */
static ag_character *unpack(character_trial *running, ag_character *played) {
    const unsigned way = roll_below(&running->trial.random, 3);
    buffer state = packed_character(played, way ? running->earlier : NULL);
    run_ahead(running, played);
    if (way == 2) REQUIRE(ag_character_copy(played, running->earlier) == AG_OK);
    REQUIRE(ag_character_unpack(played, way == 2 ? played : running->earlier, state.bytes, state.size) == AG_OK);
    buffer_free(&state);
    return played;
}

Test(characters, unpacked_give_the_same_bits) { check_seeds(unpack); }
