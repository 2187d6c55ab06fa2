/* A walk is retargeted between generated humanoids, and held against the original. */
#include "pose/cast.h"

enum { PAIRS = 80, STEPS = 12 };

TestSuite(retargeting, .fini = dismiss_cast);

static unsigned seed;
#define assert_below(value, limit) cr_assert((value) <= (limit), "seed %u: %s is %g", seed, #value, (double)(value))

static void for_each_pair(void (*check)(void)) {
    for (seed = 0; seed < PAIRS; seed++) {
        dice random = {seed};
        const humanoid_design source = draw_design(&random), target = draw_design(&random);
        design_cast(source, target);
        combine_cast();
        check();
    }
}

static bool both_have(uint32_t part) {
    return actor.made->parts[part] != AG_NONE && puppet.made->parts[part] != AG_NONE;
}

static void check_directions(void) {
    const double limbs = worst_limb_error();
    assert_below(limbs, 1);
    pose_cast(0.29);
    for (uint32_t finger = THUMB; finger <= LITTLE && both_have(finger); finger += 3) {
        assert_below(bone_error(finger, finger + 1), 1);
        assert_below(bone_error(finger + 1 + SIDED_PARTS, finger + 2 + SIDED_PARTS), 1);
    }
}

Test(retargeting, limbs_and_fingers_point_the_way_that_the_sources_do) { for_each_pair(check_directions); }

static void check_lengths(void) {
    pose_cast(0.37);
    const humanoid *made = puppet.made;
    for (ag_joint id = made->parts[HIPS] + 1; id < made->source.joint_count; id++) {
        const double length = ag_distance(ag_position_of(&puppet.matrices[id]),
                                          ag_position_of(&puppet.matrices[made->designed[id].carrier]));
        assert_below(fabs(length / made->design.units - ag_length(made->designed[id].offset)), 1e-4);
    }
}

Test(retargeting, no_bone_changes_its_length) { for_each_pair(check_lengths); }

/* A random rest pose with its toes in the air can be mistaken for one that hovers. */
static void check_ground(void) {
    const bool is_any_pose = actor.made->design.rest == ANY_POSE || puppet.made->design.rest == ANY_POSE;
    for (unsigned step = 0; step < STEPS; step++) {
        pose_cast((double)step / STEPS);
        const double lowest = fmin(position_of_part(&puppet, FOOT).y, position_of_part(&puppet, FOOT + SIDED_PARTS).y);
        assert_below(fabs(lowest - puppet.made->ankle_height) / puppet.made->leg_length, is_any_pose ? 0.08 : 0.005);
    }
}

Test(retargeting, the_feet_meet_the_ground) { for_each_pair(check_ground); }

static void check_travel(void) {
    const uint32_t part = both_have(ROOT) ? ROOT : HIPS;
    pose_cast(0);
    const ag_vector start = position_of_part(&puppet, part);
    pose_cast(1);
    const ag_vector expected = {0, 0, WALK_STRIDE * puppet.made->leg_length};
    assert_below(ag_distance(ag_minus(position_of_part(&puppet, part), start), expected), 1e-3);
}

Test(retargeting, travel_is_scaled_by_the_ratio_of_the_legs) { for_each_pair(check_travel); }

/* A random rest pose leaves open how each bone is rolled, and which way the head looks. */
static void check_rotations(void) {
    static const uint32_t parts[] = {HIPS, CHEST, HEAD, THIGH, FOOT, TOES, UPPER_ARM, FOREARM, HAND};
    const bool is_any_pose = actor.made->design.rest == ANY_POSE || puppet.made->design.rest == ANY_POSE;
    pose_cast(0.2);
    assert_below(bone_error(THIGH, THIGH + SIDED_PARTS), 1);
    if (is_any_pose) assert_below(bone_error(FOOT, TOES), 1);
    for (size_t i = 0; i < COUNT(parts) && !is_any_pose; i++) assert_below(rotation_error(parts[i]), 1);
    assert_below(bone_error(HIPS, CHEST), is_any_pose ? 20 : 10);
}

Test(retargeting, the_trunk_bends_and_the_joints_roll_as_the_sources_do) { for_each_pair(check_rotations); }

static void pitch_feet_at_rest(humanoid *made, double degrees) {
    for (uint32_t foot = FOOT; foot < PART_COUNT; foot += SIDED_PARTS)
        ag_store_quaternion(made->joints[made->parts[foot]].rest.rotation,
                            ag_axis_angle(ag_unit_axis(0), degrees * PI / 180));
}

Test(retargeting, soles_stay_flat_below_slanting_shins_if_the_source_has_no_toes) {
    humanoid_design crouched = plain_design(UNREAL);
    crouched.has_plain_axes = true;
    design_cast(plain_design(MIXAMO), crouched);
    for (uint32_t side = 0; side <= SIDED_PARTS; side += SIDED_PARTS) {
        actor.made->joints[actor.made->parts[TOES + side]].name = side ? "spur_r" : "spur_l";
        float *knee = puppet.made->joints[puppet.made->parts[SHIN + side]].rest.translation;
        float *ankle = puppet.made->joints[puppet.made->parts[FOOT + side]].rest.translation;
        knee[2] -= 0.5F * ankle[1];
        ankle[2] += 0.5F * ankle[1];
    }
    combine_cast();
    pose_cast(0.25);
    assert_below(rotation_error(FOOT), 0.5);
}

Test(retargeting, feet_that_do_not_rest_flat_point_the_way_that_the_sources_do) {
    humanoid_design source = plain_design(MIXAMO), target = plain_design(UNREAL);
    source.has_plain_axes = target.has_plain_axes = true;
    target.seed++;
    for (seed = 0; seed < 4; seed++) {
        design_cast(source, target);
        pitch_feet_at_rest(seed % 2 ? actor.made : puppet.made, seed / 2 ? 35 : -30);
        combine_cast();
        pose_cast(0.2);
        assert_below(bone_error(FOOT, TOES), 1);
    }
}

Test(retargeting, a_bend_is_spread_over_a_spine_with_more_joints) {
    humanoid_design source = plain_design(MIXAMO), target = plain_design(UNREAL);
    source.spine_joints = 1;
    target.spine_joints = 4;
    target.has_plain_axes = true;
    design_cast(source, target);
    combine_cast();
    ag_pose *pose = ag_pose_create(puppet.model, NULL);
    cr_assert_eq(ag_pose_sample(pose, 0, 0), AG_OK);
    for (ag_joint id = puppet.made->parts[HIPS] + 1; id <= puppet.made->parts[CHEST]; id++) {
        ag_transform local;
        cr_assert_eq(ag_pose_get_joint(pose, id, &local), AG_OK);
        assert_within(2 * asin((double)local.rotation[0]) * 180 / PI, 3, 2);
    }
    ag_pose_destroy(pose);
}

Test(retargeting, limbs_that_hang_on_the_armature_stay_on_the_trunk) {
    for (naming names = MIXAMO; names < NUMBERED; names++) {
        humanoid_design flat = plain_design(names), other = plain_design(names == KAYKIT ? MIXAMO : KAYKIT);
        flat.is_flat = true;
        seed = names;
        design_cast(other, flat);
        combine_cast();
        check_directions();
        check_ground();
        pose_cast(0.4);
        assert_within(ag_distance(position_of_part(&puppet, CLAVICLE), position_of_part(&puppet, CHEST)),
                      ag_length(puppet.made->designed[puppet.made->parts[CLAVICLE]].offset), 1e-4);
        design_cast(flat, other);
        combine_cast();
        check_directions();
        check_rotations();
    }
}

Test(retargeting, a_twist_joint_that_has_a_match_does_not_bend_its_limb) {
    design_cast(plain_design(UNREAL), plain_design(MIXAMO));
    humanoid *made = puppet.made;
    ag_joint_source *hand = &made->joints[made->parts[HAND]];
    for (size_t i = 0; i < 3; i++) hand->rest.translation[i] /= 2;
    ag_joint_source twist = {"forearm_twist", hand->parent, {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}}};
    memcpy(twist.rest.translation, hand->rest.translation, sizeof twist.rest.translation);
    hand->parent = made->source.joint_count++;
    made->joints[hand->parent] = twist;
    actor.made->joints[actor.made->parts[TOES]].name = twist.name;
    combine_cast();
    check_directions();
}

/* The ankles cannot be on the ground, since the hips are as high as if the legs were straight. */
Test(retargeting, a_rest_pose_with_raised_legs_still_walks_on_the_ground) {
    humanoid_design target = plain_design(UNREAL);
    target.has_plain_axes = true;
    design_cast(plain_design(MIXAMO), target);
    for (uint32_t side = 0; side < 2; side++)
        ag_store_quaternion(puppet.made->joints[puppet.made->parts[THIGH + side * SIDED_PARTS]].rest.rotation,
                            ag_axis_angle(ag_unit_axis(2), side ? -0.5 : 0.5));
    combine_cast();
    check_ground();
}

Test(retargeting, a_limb_with_a_negative_scale_follows_too) {
    humanoid_design target = plain_design(UNREAL);
    target.has_plain_axes = true;
    design_cast(plain_design(MIXAMO), target);
    puppet.made->joints[puppet.made->parts[CLAVICLE + SIDED_PARTS]].rest.scale[0] = -1;
    for (uint32_t part = UPPER_ARM + SIDED_PARTS; part < PART_COUNT; part++)
        puppet.made->joints[puppet.made->parts[part]].rest.translation[0] *= -1;
    combine_cast();
    check_directions();
}

/* The mesh lies in the design's axes, where a joint of the T-pose has just its own. */
static void bind_in_t_pose(humanoid *made, ag_skin_source *skin, ag_joint *joints, ag_matrix *inverse_binds) {
    *skin = (ag_skin_source){.joints = joints, .inverse_binds = inverse_binds, .joint_count = made->source.joint_count};
    for (ag_joint id = 0; id < skin->joint_count; id++) {
        joints[id] = id;
        inverse_binds[id] = (ag_matrix){.m[15] = 1};
        for (size_t axis = 0; axis < 3; axis++)
            ag_store_vector(inverse_binds[id].m + 4 * axis,
                            ag_rotate(ag_conjugate(made->designed[id].axes), ag_unit_axis(axis)));
    }
    made->source.skins = skin;
    made->source.skin_count = 1;
}

Test(retargeting, the_bind_pose_stands_in_for_a_lopsided_rest_pose) {
    for (seed = 0; seed < 10; seed++) {
        humanoid_design source = plain_design(MIXAMO), target = plain_design(UNREAL);
        source.rest = target.rest = ANY_POSE;
        source.seed = seed;
        target.seed = seed + 100;
        target.is_z_up = seed % 2;
        design_cast(source, target);
        ag_skin_source skins[2];
        ag_joint joints[2][MOST_HUMANOID_JOINTS];
        ag_matrix inverse_binds[2][MOST_HUMANOID_JOINTS];
        for (size_t i = 0; i < 2; i++)
            bind_in_t_pose(i ? puppet.made : actor.made, &skins[i], joints[i], inverse_binds[i]);
        combine_cast();
        check_directions();
        check_ground();
        assert_below(rotation_error(HEAD), 0.1);
        assert_below(rotation_error(FOREARM), 0.1);
    }
}

/* Far apart, keys that are right say little about the way between them. */
Test(retargeting, sparse_keys_steps_and_splines_are_followed_between_the_keys) {
    static const float times[] = {0, 0.45F, 1};
    for (unsigned kind = AG_INTERPOLATION_LINEAR; kind <= AG_INTERPOLATION_CUBIC_SPLINE; kind++) {
        humanoid_design target = plain_design(KAYKIT);
        target.spine_joints = target.neck_joints = 0;
        target.has_clavicles = false;
        design_cast(plain_design(MIXAMO), target);
        const size_t values_per_key = kind == AG_INTERPOLATION_CUBIC_SPLINE ? 3 : 1;
        for (uint32_t i = 0; i < actor.made->walk.track_count; i++) {
            ag_track_source *track = &actor.made->tracks[i];
            const size_t width = track->kind == AG_TRACK_ROTATION ? 4 : 3;
            float kept[3 * 3 * 4] = {0};
            for (size_t key = 0; key < COUNT(times); key++)
                memcpy(kept + (key * values_per_key + values_per_key / 2) * width,
                       track->values + (7 + key * 11) * width, width * sizeof(float));
            memcpy(actor.made->values[i + 2], kept, sizeof kept);
            *track = (ag_track_source){
                times, track->values, COUNT(times), track->target, track->kind, (ag_interpolation)kind, 0, 0};
        }
        combine_cast();
        const double error = worst_limb_error();
        assert_below(error, 1.5);
    }
}

/* ---- The same skeleton ---- */

static void expect_same_keys(void) {
    ag_pose *poses[] = {ag_pose_create(actor.model, NULL), ag_pose_create(puppet.model, NULL)};
    ag_transform transforms[2][MOST_HUMANOID_JOINTS] = {0};
    for (size_t i = 0; i < 2; i++) {
        cr_assert_eq(ag_pose_sample(poses[i], 0, 0.31F), AG_OK);
        cr_assert_eq(ag_pose_transforms(poses[i], transforms[i], MOST_HUMANOID_JOINTS), AG_OK);
        ag_pose_destroy(poses[i]);
    }
    for (ag_joint id = 1; id < ag_joint_count(actor.model); id++) {
        const ag_transform *a = &transforms[0][id], *b = &transforms[1][id];
        const ag_quaternion apart =
            ag_product(ag_quaternion_of(a->rotation), ag_conjugate(ag_quaternion_of(b->rotation)));
        assert_below(ag_length(apart.xyz), 1e-6);
        assert_below(ag_distance(ag_vector_of(a->translation), ag_vector_of(b->translation)), 0);
    }
}

Test(retargeting, the_same_skeleton_keeps_its_keys_whatever_its_names_and_its_rest_pose) {
    for (seed = 0; seed < 40; seed++) {
        dice random = {seed};
        humanoid_design source = draw_design(&random), target = source;
        target.rest = (rest_pose)roll_below(&random, ANY_POSE + 1);
        if (!source.has_helpers) target.naming = (naming)roll_below(&random, NUMBERED);
        design_cast(source, target);
        /* Only retargeting would drop this stretch of a bone. */
        actor.made->values[(size_t)2 * actor.made->parts[HAND]][(size_t)3 * 9] *= 1.5F;
        combine_cast();
        expect_same_keys();
        cr_assert_str_empty(ag_report_text(cast_report));
    }
}

Test(retargeting, bones_that_are_only_rolled_make_another_skeleton) {
    humanoid_design design = plain_design(UNREAL);
    design.has_plain_axes = true;
    design_cast(design, design);
    ag_store_quaternion(puppet.made->joints[puppet.made->parts[UPPER_ARM]].rest.rotation,
                        ag_axis_angle(ag_unit_axis(0), PI / 2));
    ag_store_quaternion(puppet.made->joints[puppet.made->parts[FOREARM]].rest.rotation,
                        ag_axis_angle(ag_unit_axis(0), -PI / 2));
    puppet.made->designed[puppet.made->parts[UPPER_ARM]].axes = ag_axis_angle(ag_unit_axis(0), PI / 2);
    combine_cast();
    pose_cast(0.2);
    assert_below(rotation_error(UPPER_ARM), 0.1);
}

/* ---- In a graph ---- */

static void play_puppet(const char *graph, const char *root) {
    fixture.model = ag_model_combine(&(ag_combination){.body = puppet.model}, NULL, NULL);
    fixture.pose = ag_pose_create(fixture.model, NULL);
    fixture.inertia = ag_inertia_create(fixture.model);
    make_rig_with(graph, (ag_rig_options){.root.joint = root});
}

static void take_played_pose(void) {
    cr_assert_eq(ag_pose_matrices(fixture.pose, puppet.matrices, COUNT(puppet.matrices)), AG_OK);
}

Test(retargeting, root_motion_and_events_work_on_the_result) {
    design_cast(plain_design(MIXAMO), plain_design(UNREAL));
    combine_cast();
    play_puppet("{ clips: { walk: { events: [{ time: 0.5, name: 'step' }] } }, nodes: { walk: { motion: 'walk' } } }",
                "root");
    step(0);
    ag_root_motion motion;
    cr_assert_eq(ag_update_with_root_motion(hero.instance, 1, hero.output, fixture.rig, &motion), AG_OK);
    assert_vector(motion.translation, 0, 0, WALK_STRIDE * puppet.made->leg_length, 1e-3);
    assert_events("clip step");
}

static ag_root_motion walk_with_root_at(uint32_t part) {
    cast_root = puppet.made->designed[puppet.made->parts[part]].name;
    combine_cast();
    play_puppet("{ nodes: { walk: { motion: 'walk' } } }", cast_root);
    step(0);
    ag_root_motion motion;
    cr_assert_eq(ag_update_with_root_motion(hero.instance, 1, hero.output, fixture.rig, &motion), AG_OK);
    return motion;
}

Test(retargeting, root_motion_comes_from_the_chosen_joint_whichever_the_library_moves) {
    for (seed = 0; seed < 4; seed++) {
        humanoid_design source = plain_design(MIXAMO);
        source.has_root = seed % 2;
        design_cast(source, plain_design(UNREAL));
        const ag_root_motion motion = walk_with_root_at(seed / 2 ? ROOT : HIPS);
        assert_vector(motion.translation, 0, 0, WALK_STRIDE * puppet.made->leg_length, 1e-3);
        assert_below(fabsf(motion.turn), 1e-3F);
    }
}

/* The library has no root, so the body's moves only if the combination is told of it. */
Test(retargeting, the_root_joint_of_a_graph_carries_its_libraries) {
    static const char graph[] = "{ model: 'body', animations: ['library'], root: { joint: 'root' },"
                                "  nodes: { a: { motion: 'library' } } }";
    humanoid_design source = plain_design(MIXAMO);
    source.has_root = false;
    design_cast(source, plain_design(UNREAL));
    combine_cast();
    ag_model_cache *cache = ag_model_cache_create(NULL);
    cr_assert_eq(ag_model_cache_add(cache, "body", puppet.model), AG_OK);
    cr_assert_eq(ag_model_cache_add(cache, "library", actor.model), AG_OK);
    ag_rig *rig = ag_rig_load_memory(graph, strlen(graph), &(ag_rig_options){.cache = cache}, NULL);
    ag_root_motion motion;
    cr_assert_eq(ag_get_root_motion(rig, &(ag_sample){.weight = 1, .delta = 1, .layer_weight = 1}, 1, &motion), AG_OK);
    assert_vector(motion.translation, 0, 0, WALK_STRIDE * puppet.made->leg_length, 1e-3);
    ag_rig_destroy(rig);
    ag_model_cache_destroy(cache);
}

Test(retargeting, a_root_that_the_library_lacks_turns_as_far_as_the_hips) {
    humanoid_design source = plain_design(MIXAMO);
    source.has_root = false;
    source.has_plain_axes = true;
    design_cast(source, plain_design(UNREAL));
    const ag_track_source turn = {.times = (const float[]){0, 1},
                                  .values = (const float[]){0, 0, 0, 1, 0, 0.6F, 0, 0.8F},
                                  .key_count = 2,
                                  .target = actor.made->parts[HIPS],
                                  .kind = AG_TRACK_ROTATION};
    actor.made->walk.tracks = &turn;
    actor.made->walk.track_count = 1;
    const ag_root_motion motion = walk_with_root_at(ROOT);
    assert_within(motion.turn, 2 * asin(0.6), 1e-3);
}

static void check_choice_of_root(void) {
    pose_cast(0.4);
    const ag_vector hand = position_of_part(&puppet, HAND);
    cast_root = puppet.made->designed[puppet.made->parts[puppet.made->design.has_root && seed % 2 ? ROOT : HIPS]].name;
    combine_cast();
    pose_cast(0.4);
    assert_below(ag_distance(position_of_part(&puppet, HAND), hand), 1e-3);
}

Test(retargeting, the_choice_of_a_root_does_not_change_the_pose) { for_each_pair(check_choice_of_root); }

Test(retargeting, the_result_can_be_mirrored) {
    humanoid_design target = plain_design(UNREAL);
    target.rest = A_POSE;
    design_cast(plain_design(MIXAMO), target);
    combine_cast();
    pose_cast(0.2);
    const ag_vector left = position_of_part(&puppet, HAND);
    play_puppet("{ nodes: { walk: { motion: { clip: 'walk', mirror: true } } } }", NULL);
    advance(0.2);
    take_played_pose();
    assert_below(ag_distance(position_of_part(&puppet, HAND + SIDED_PARTS), (ag_vector){-left.x, left.y, left.z}),
                 2e-3);
}

/* Makes the actor's walk move its head only. The puppet keeps its own walk, as "stroll". */
static void combine_a_nod(humanoid_design source, humanoid_design target) {
    design_cast(source, target);
    actor.made->walk.tracks += 2 * actor.made->parts[HEAD] - 1;
    actor.made->walk.track_count = 1;
    puppet.made->walk.name = "stroll";
    puppet.made->source.animation_count = 1;
    combine_cast();
}

Test(retargeting, a_missing_track_shows_the_sources_rest_pose_or_else_the_layer_below) {
    for (naming names = MIXAMO; names <= RIGIFY; names++) {
        humanoid_design target = plain_design(names);
        target.rest = A_POSE;
        combine_a_nod(plain_design(MIXAMO), target);
        const double error = worst_limb_error();
        assert_below(error, 0.1);
        play_puppet("{ nodes: { stroll: { motion: 'stroll' } } }", NULL);
        advance(0.2);
        take_played_pose();
        const ag_vector strolling = position_of_part(&puppet, HAND);
        make_rig("{ nodes: { stroll: { motion: 'stroll' } }, layers: [{ name: 'nod', nodes: { nod: { motion: 'walk' } "
                 "} }] }");
        advance(0.2);
        take_played_pose();
        assert_below(ag_distance(position_of_part(&puppet, HAND), strolling), 1e-4);
    }
}
