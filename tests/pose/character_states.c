/* Saved and packed characters. tests/property/characters.c checks that they play on bit for bit. */
#include "pose/character_fixture.h"
#include "state/bytes.h"
#include "state/format.h"

#include <string.h>

static buffer state;

static void clear_state(void) {
    buffer_free(&state);
    clear_characters();
}

TestSuite(character_states, .init = build_figure, .fini = clear_state);

static void keep(buffer bytes) {
    buffer_free(&state);
    state = bytes;
}

/* A sixth of the way through the transition to `high`. */
static ag_character *figure_in_transition(void) {
    ag_character *figure = new_figure();
    run_frames(figure, 10);
    fire_go(figure);
    run_frames(figure, 5);
    return figure;
}

static ag_character *restored_into(const ag_model *model, const char *graph) {
    ag_character *restored = new_character(new_rig(model, graph), (ag_character_options){0});
    cr_assert_eq(ag_character_restore(restored, state.bytes, state.size, NULL), AG_OK);
    return restored;
}

static void assert_same_hand(ag_character *a, ag_character *b, int frames) {
    for (; frames--; run_frames(a, 1), run_frames(b, 1))
        for (size_t i = 0; i < 16; i++) assert_within(joint_of(a, "hand").m[i], joint_of(b, "hand").m[i], 1e-4);
}

#define REORDERED_GRAPH                                                                  \
    "{ variables: { extra: 1, go: 'trigger' }, clips: { high: {}, low: {}, slide: {} }," \
    "  nodes: { high: { motion: 'high' }, slide: { motion: 'slide' } },"                 \
    "  transitions: [{ from: 'any', to: 'high', when: 'go', duration: 0.5, inertial: true }] }"

Test(character_states, a_transition_goes_on_in_an_edited_graph) {
    ag_character *figure = figure_in_transition();
    keep(saved_character(figure));
    assert_same_hand(restored_into(new_model(), REORDERED_GRAPH), figure, 30);
}

Test(character_states, a_transition_starts_alike_in_an_edited_graph) {
    ag_character *figure = new_figure();
    run_frames(figure, 10);
    fire_go(figure);
    keep(saved_character(figure));
    assert_same_hand(restored_into(new_model(), REORDERED_GRAPH), figure, 30);
}

Test(character_states, a_transition_goes_on_in_a_model_whose_joints_have_other_ids) {
    ag_character *figure = figure_in_transition();
    keep(saved_character(figure));
    fixture.source = (ag_model_source){0};
    add_joint("hat", AG_NONE, 0, 2, 0);
    add_curve("first", 2, NULL);
    build_figure();
    ag_character *restored = restored_into(new_model(), FIGURE_GRAPH(""));
    assert_same_hand(restored, figure, 10);
    assert_near(run_frames(restored, 1).curves[1][0], run_frames(figure, 1).curves[0][0]);
}

Test(character_states, what_an_edited_model_lacks_is_dropped) {
    keep(saved_character(figure_in_transition()));
    fixture.joints[1].name = "limb";
    fixture.curves[0].name = "shine";
    fixture.animations[1].name = "raised";
    ag_character *restored = restored_into(new_model(), "{ nodes: { high: { motion: 'raised' } } }");
    assert_within(joint_of(restored, "limb").m[12], 1, 1e-4);
    assert_near(run_frames(restored, 1).curves[0][0], 1);
}

Test(character_states, a_saved_or_packed_instance_is_taken_too_and_its_next_transition_is_smooth) {
    ag_character *source = new_figure();
    run_frames(source, 30);
    for (int is_packed = 0; is_packed < 2; is_packed++) {
        ag_character *figure = twin_of(source);
        fire_go(figure);
        run_frames(figure, 5);
        keep(is_packed ? packed_state(ag_character_instance(source), NULL)
                       : saved_state(ag_character_instance(source)));
        cr_assert_eq(is_packed ? ag_character_unpack(figure, NULL, state.bytes, state.size)
                               : ag_character_restore(figure, state.bytes, state.size, NULL),
                     AG_OK);
        assert_within(arm_of(figure), 0.5, 1e-4);
        fire_go(figure);
        run_frames(figure, 1);
        assert_within(arm_of(figure), 0.5, 0.01);
    }
}

static void assert_refused(ag_character *figure, ag_status expected, const char *why) {
    const uint64_t before = pose_bits(figure);
    ag_report *report;
    cr_assert_eq(ag_character_restore(figure, state.bytes, state.size, &report), expected);
    cr_assert_not_null(strstr(ag_report_text(report), why), "%s", ag_report_text(report));
    cr_assert_eq(pose_bits(figure), before);
    ag_report_destroy(report);
}

Test(character_states, a_refused_state_says_why_and_changes_nothing) {
    ag_character *figure = figure_in_transition();
    keep(saved_character(figure));
    run_frames(figure, 2);
    state.size--;
    assert_refused(figure, AG_ERROR_DAMAGED_STATE, "cut short");
    state.size++;
    const size_t last_number = state.size - 8; /* of the transition's offsets; then comes the count of the others */
    memset(state.bytes + last_number, 0xFF, 4);
    assert_refused(figure, AG_ERROR_DAMAGED_STATE, "have changed");
    ag_write_state_header(state.bytes, state.size, AG_CHARACTER_MAGIC, 1);
    assert_refused(figure, AG_ERROR_DAMAGED_STATE, "no character has");
    ag_write_state_header(state.bytes, state.size, AG_CHARACTER_MAGIC, 99);
    assert_refused(figure, AG_ERROR_NEWER_STATE, "later animgraph");
}

Test(character_states, an_instance_says_where_a_saved_character_belongs) {
    ag_character *figure = new_figure();
    keep(saved_character(figure));
    ag_report *report;
    cr_assert_eq(ag_instance_restore(ag_character_instance(figure), state.bytes, state.size, &report),
                 AG_ERROR_DAMAGED_STATE);
    cr_assert_not_null(strstr(ag_report_text(report), "ag_character_restore"));
    ag_report_destroy(report);
}

Test(character_states, a_packed_one_is_small_unless_a_transition_is_new_to_the_baseline) {
    ag_character *figure = new_figure();
    run_frames(figure, 10);
    keep(packed_character(figure, NULL));
    cr_assert_leq(state.size, 36);
    fire_go(figure);
    run_frames(figure, 5);
    const ag_character *baseline = twin_of(figure);
    run_frames(figure, 1);
    keep(packed_character(figure, NULL));
    const size_t whole = state.size;
    keep(packed_character(figure, baseline));
    cr_assert_leq(state.size + 15, whole);
    run_frames(figure, 30);
    keep(packed_character(figure, NULL));
    cr_assert_leq(state.size, 36);
}

Test(character_states, packed_bytes_need_their_graph_their_model_and_their_baseline) {
    ag_character *figure = figure_in_transition(), *baseline = twin_of(figure), *receiver = twin_of(figure);
    run_frames(figure, 1);
    keep(packed_character(figure, baseline));
    cr_assert_eq(ag_character_unpack(receiver, NULL, state.bytes, state.size), AG_ERROR_WRONG_BASELINE);
    cr_assert_eq(ag_character_unpack(receiver, figure, state.bytes, state.size), AG_ERROR_WRONG_BASELINE);
    for (size_t bit = 0; bit < 8 * state.size; bit++) {
        state.bytes[bit / 8] = (char)(state.bytes[bit / 8] ^ 1 << bit % 8);
        cr_assert_neq(ag_character_unpack(receiver, baseline, state.bytes, state.size), AG_OK);
        state.bytes[bit / 8] = (char)(state.bytes[bit / 8] ^ 1 << bit % 8);
    }
    cr_assert(same_character(receiver, baseline));

    keep(packed_character(figure, NULL));
    ag_character *edited = new_character(new_rig(new_model(), REORDERED_GRAPH), (ag_character_options){0});
    cr_assert_eq(ag_character_unpack(edited, NULL, state.bytes, state.size), AG_ERROR_WRONG_GRAPH);
    add_joint("hat", AG_NONE, 0, 2, 0);
    cr_assert_eq(ag_character_unpack(new_figure(), NULL, state.bytes, state.size), AG_ERROR_WRONG_GRAPH);
}

Test(character_states, a_baseline_may_have_been_smoothed_by_its_receiver) {
    ag_character *server = figure_in_transition(), *baseline = twin_of(server), *client = twin_of(server);
    cr_assert_eq(ag_character_smooth(client, new_figure(), 1), AG_OK);
    run_frames(server, 1);
    keep(packed_character(server, baseline));
    cr_assert_eq(ag_character_unpack(client, client, state.bytes, state.size), AG_OK);
    cr_assert(same_character(client, server));
}

Test(character_states, one_without_inertialization_takes_the_rest) {
    ag_character *figure = figure_in_transition();
    ag_character *plain = new_character(ag_character_rig(figure), (ag_character_options){.no_inertialization = true});
    keep(saved_character(figure));
    cr_assert_eq(ag_character_restore(plain, state.bytes, state.size, NULL), AG_OK);
    assert_within(arm_of(plain), 1, 1e-4);
    cr_assert_eq(ag_character_reset(plain), AG_OK);
    keep(packed_character(figure, NULL));
    cr_assert_eq(ag_character_unpack(plain, NULL, state.bytes, state.size), AG_OK);
    assert_within(arm_of(plain), 1, 1e-4);
}
