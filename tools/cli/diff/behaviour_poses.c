#include "behaviour_poses.h"

#include "common/console.h"
#include "common/json_writer.h"
#include "common/scenario/input_list.h"
#include "common/scenario/poser.h"

#include <math.h>

/* Keyframes count as the same within a scenario's default tolerance. A step needs a difference well beyond that. */
#define SAME_WITHIN 1e-3
#define PLAIN_DISTANCE 5e-3
#define STEP_DT 0.05
enum { SAMPLES_PER_SECOND = 60, MOST_SAMPLES = 2000, MOST_STEP_UPDATES = 100 };

static double largest_gap(const float *a, const float *b, size_t count) {
    double gap = 0;
    for (size_t i = 0; i < count; i++) gap = fmax(gap, fabs((double)a[i] - (double)b[i]));
    return gap;
}

static const char *joint_name(const ag_model *model, ag_joint joint) {
    ag_joint_info info = {.name = ""};
    ag_describe_joint(model, joint, &info);
    return info.name;
}

/* ---- Keyframes ---- */

typedef struct sampler {
    const ag_model *model;
    ag_pose *pose;
    ag_matrix *matrices;
    float *curve; /* room for the widest of either model */
    ag_animation animation;
} sampler;

static uint32_t widest_curve(const ag_model *model) {
    uint32_t widest = 0;
    ag_curve_info info;
    for (ag_curve curve = 0; ag_describe_curve(model, curve, &info) == AG_OK; curve++)
        if (info.width > widest) widest = info.width;
    return widest;
}

/* A joint or a curve that only the new model has is not compared. */
static bool have_same_pose(const sampler *old, const sampler *new, const ag_joint *new_joints, uint32_t width) {
    for (ag_joint joint = 0; joint < ag_joint_count(old->model); joint++)
        if (new_joints[joint] == AG_NONE || largest_gap(old->matrices[joint].m, new->matrices[new_joints[joint]].m,
                                                        AG_COUNT(old->matrices->m)) > SAME_WITHIN)
            return false;
    ag_curve_info info;
    for (ag_curve curve = 0; ag_describe_curve(old->model, curve, &info) == AG_OK; curve++)
        if (ag_pose_curve(old->pose, curve, old->curve, width) ||
            ag_pose_curve(new->pose, ag_find_curve(new->model, info.name), new->curve, width) ||
            largest_gap(old->curve, new->curve, info.width) > SAME_WITHIN)
            return false;
    return true;
}

static bool have_same_keyframes(const sampler both[2], const ag_joint *new_joints, uint32_t width) {
    ag_animation_info info[2];
    for (size_t i = 0; i < 2; i++)
        if (ag_describe_animation(both[i].model, both[i].animation, &info[i]))
            return both[0].animation == both[1].animation;
    const uint32_t count = (uint32_t)fmin(ceil((double)info[0].duration * SAMPLES_PER_SECOND) + 1, MOST_SAMPLES);
    for (uint32_t sample = 0; sample <= count; sample++) {
        for (size_t i = 0; i < 2; i++) {
            ag_pose_sample(both[i].pose, both[i].animation, info[i].duration * ((float)sample / (float)count));
            ag_pose_matrices(both[i].pose, both[i].matrices, ag_joint_count(both[i].model));
        }
        if (!have_same_pose(&both[0], &both[1], new_joints, width)) return false;
    }
    return true;
}

static void compare_clips(const ag_rig *const rigs[2], sampler both[2], uint32_t width, bool *is_changed) {
    const ag_graph *old_graph = ag_rig_graph(rigs[0]);
    ag_joint *new_joints = LASTING_ITEMS(ag_joint, ag_joint_count(both[0].model));
    if (console_is_broken()) return;
    for (ag_joint joint = 0; joint < ag_joint_count(both[0].model); joint++)
        new_joints[joint] = ag_find_joint(both[1].model, joint_name(both[0].model, joint));
    for (ag_clip clip = 0; clip < ag_clip_count(old_graph); clip++) {
        const ag_clip other = ag_find_clip(ag_rig_graph(rigs[1]), ag_clip_name(old_graph, clip));
        both[0].animation = ag_clip_animation(rigs[0], clip);
        both[1].animation = ag_clip_animation(rigs[1], other);
        const bool is_shared = both[0].model == both[1].model && both[0].animation == both[1].animation;
        is_changed[clip] = other != AG_NONE && !is_shared && !have_same_keyframes(both, new_joints, width);
    }
}

const bool *find_changed_clips(const ag_rig *old_rig, const ag_rig *new_rig) {
    const ag_rig *const rigs[] = {old_rig, new_rig};
    sampler both[] = {{.model = ag_rig_model(old_rig)}, {.model = ag_rig_model(new_rig)}};
    if (!both[0].model || !both[1].model) return NULL;
    const uint32_t width = (uint32_t)fmax(widest_curve(both[0].model), widest_curve(both[1].model));
    bool *is_changed = LASTING_ITEMS(bool, ag_clip_count(ag_rig_graph(old_rig)));
    for (size_t i = 0; i < 2; i++) {
        both[i].pose = ag_pose_create(both[i].model, NULL);
        both[i].matrices = LASTING_ITEMS(ag_matrix, ag_joint_count(both[i].model));
        both[i].curve = LASTING_ITEMS(float, width);
        if (!both[i].pose) console_memory()->failed = true;
    }
    compare_clips(rigs, both, width, is_changed);
    for (size_t i = 0; i < 2; i++) ag_pose_destroy(both[i].pose);
    return is_changed;
}

/* ---- A step that shows another pose ---- */

typedef struct posed_player {
    scenario_player player;
    scenario_poser poser;
    bool has_root_joint;
} posed_player;

/* Plays the inputs, and begins the step that follows. Free the player either way. */
static bool play_up_to(posed_player *posed, const ag_rig *rig, const ag_input_list *list, const scenario_step *next) {
    scenario script;
    *posed = (posed_player){.has_root_joint = ag_rig_root_joint(rig) != AG_NONE};
    if (!player_start(&posed->player, ag_rig_graph(rig), list->seed, false) ||
        !poser_start(&posed->poser, &posed->player, rig, true, true) ||
        !scenario_of_inputs(lasting_arena(), ag_rig_graph(rig), list, &script))
        return false;
    for (uint32_t i = 0; i < script.step_count; i++) {
        player_begin_step(&posed->player, &script.steps[i]);
        while (player_update(&posed->player)) poser_update(&posed->poser, &posed->player);
    }
    player_begin_step(&posed->player, next);
    poser_begin_step(&posed->poser, &posed->player);
    return true;
}

static double rounded(double number) { return round(number * 1e4) / 1e4 + 0.0; }

static void add_vector(ag_text *json, const char *key, const float vector[3]) {
    json_open_list(json, key);
    for (size_t i = 0; i < 3; i++) json_double(json, NULL, rounded(vector[i]));
    json_close_list(json);
}

/* Adds the joint that is furthest from its place, if that is plain to see. One that is gone is so. */
static bool add_other_joint(ag_text *json, posed_player *old, posed_player *new) {
    ag_joint furthest = AG_NONE;
    double most = PLAIN_DISTANCE;
    for (ag_joint joint = 0; joint < ag_joint_count(old->poser.model); joint++) {
        const ag_joint other = ag_find_joint(new->poser.model, joint_name(old->poser.model, joint));
        const double gap =
            other == AG_NONE ? (double)INFINITY
                             : largest_gap(joint_position(&old->player, joint), joint_position(&new->player, other), 3);
        if (gap <= most) continue;
        most = gap;
        furthest = joint;
    }
    if (furthest == AG_NONE) return false;
    json_open_object(json, "joints");
    add_vector(json, joint_name(old->poser.model, furthest), joint_position(&old->player, furthest));
    json_close_object(json);
    return true;
}

static bool add_other_root_motion(ag_text *json, const posed_player *old, const posed_player *new) {
    const root_total *a = &old->poser.moved, *b = &new->poser.moved;
    const float own[] = {(float)a->translation[0], (float)a->translation[1], (float)a->translation[2], (float)a->turn};
    const float other[] = {(float)b->translation[0], (float)b->translation[1], (float)b->translation[2],
                           (float)b->turn};
    if (!old->has_root_joint || (new->has_root_joint &&largest_gap(own, other, AG_COUNT(own)) <= PLAIN_DISTANCE))
        return false;
    json_open_object(json, "root");
    add_vector(json, "translation", own);
    json_double(json, "turn", rounded(a->turn));
    json_close_object(json);
    return true;
}

/* Returns NULL if the last update shows no difference. */
static const char *find_expectation(posed_player *old, posed_player *new) {
    ag_text json = console_text();
    const bool differs = add_other_joint(&json, old, new) || add_other_root_motion(&json, old, new);
    const char *expected = differs ? LASTING_TEXT("%s", ag_text_string(&json)) : NULL;
    ag_text_free(&json);
    return expected;
}

static ag_input_list with_updates(const ag_input_list *list, uint32_t count) {
    ag_input *inputs = LASTING_ITEMS(ag_input, list->count + 1);
    if (!inputs) return *list;
    memcpy(inputs, list->inputs, list->count * sizeof *inputs);
    inputs[list->count] = (ag_input){.kind = AG_INPUT_UPDATE, .value = STEP_DT, .count = count};
    return (ag_input_list){inputs, list->count + 1, list->seed};
}

other_pose find_other_pose(const ag_rig *old_rig, const ag_rig *new_rig, const ag_input_list *list) {
    static const scenario_step waiting = {.dt = STEP_DT, .update_count = MOST_STEP_UPDATES, .play = AG_NONE};
    other_pose found = {*list, NULL};
    if (!ag_rig_model(old_rig) || !ag_rig_model(new_rig)) return found;
    posed_player old, new;
    const bool has_old = play_up_to(&old, old_rig, list, &waiting), has_new = play_up_to(&new, new_rig, list, &waiting);
    while (has_old && has_new && !found.expectation && player_update(&old.player) && player_update(&new.player)) {
        poser_update(&old.poser, &old.player);
        poser_update(&new.poser, &new.player);
        found.expectation = find_expectation(&old, &new);
    }
    if (found.expectation) found.inputs = with_updates(list, old.player.updates_done);
    player_free(&old.player);
    player_free(&new.player);
    return found;
}
