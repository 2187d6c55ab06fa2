/* Builds a humanoid from its design. A pose is a bend for each joint, in the design's axes. The joints' own transforms
 * are worked out from where that puts them. */
#include "support/humanoid.h"

#define DEGREES (AG_PI / 180)

static const ag_quaternion unbent = {.w = 1};

humanoid_design plain_design(naming names) {
    return (humanoid_design){.seed = names,
                             .naming = names,
                             .spine_joints = 2,
                             .neck_joints = 1,
                             .has_root = true,
                             .has_clavicles = true,
                             .has_fingers = true,
                             .units = 1,
                             .armature_scale = 1};
}

humanoid_design draw_design(dice *random) {
    static const double units[] = {1, 1, 100, 39.37}, scales[] = {1, 1, 0.01, 100};
    humanoid_design design = {.seed = roll(random)};
    design.naming = (naming)roll_below(random, NUMBERED);
    design.rest = (rest_pose)roll_below(random, ANY_POSE + 1);
    design.spine_joints = roll_below(random, 5);
    design.neck_joints = roll_below(random, 3);
    design.has_root = roll_percent(random, 50);
    design.has_clavicles = roll_percent(random, 70);
    design.has_fingers = roll_percent(random, 60);
    design.has_helpers = roll_percent(random, 40);
    design.is_z_up = roll_percent(random, 25);
    design.quarter_turns = roll_below(random, 4);
    design.units = ROLL_ONE_OF(random, units);
    design.armature_scale = ROLL_ONE_OF(random, scales);
    return design;
}

/* ---- The skeleton ---- */

static ag_vector draw_vector(dice *random) {
    const double x = roll_between(random, -1, 1), y = roll_between(random, -1, 1), z = roll_between(random, -1, 1);
    return ag_direction_or((ag_vector){x, y, z}, ag_unit_axis(0));
}

static ag_quaternion draw_turn(dice *random, double most_degrees) {
    const ag_vector axis = draw_vector(random);
    return ag_axis_angle(axis, roll_between(random, 0, most_degrees * DEGREES));
}

static ag_quaternion about(size_t axis, double degrees) { return ag_axis_angle(ag_unit_axis(axis), degrees * DEGREES); }

static uint32_t left_part(uint32_t part) {
    return part != AG_NONE && part >= THIGH + SIDED_PARTS ? part - SIDED_PARTS : part;
}

static ag_quaternion draw_rest_bend(const humanoid *made, dice *random, uint32_t part) {
    const uint32_t left = left_part(part);
    const double side = left == part ? 1 : -1;
    const ag_quaternion any = draw_turn(random, left == UPPER_ARM || left == FOREARM ? 70 : 15);
    if (part == ROOT || made->design.rest == T_POSE) return unbent;
    if (made->design.rest == ANY_POSE) return any;
    return left == UPPER_ARM ? about(2, -45 * side) : left == FOREARM ? about(1, -20 * side) : unbent;
}

static ag_joint add_node(humanoid *made, dice *random, ag_joint carrier, ag_vector offset) {
    REQUIRE(made->source.joint_count < MOST_HUMANOID_JOINTS);
    const ag_joint id = made->source.joint_count++;
    const ag_quaternion axes = draw_turn(random, 180);
    made->designed[id] = (designed_joint){.carrier = carrier,
                                          .offset = offset,
                                          .axes = made->design.has_plain_axes ? unbent : axes,
                                          .rest_bend = unbent,
                                          .part = AG_NONE};
    made->joints[id] = (ag_joint_source){.name = made->designed[id].name, .parent = carrier};
    return id;
}

/* `link` is the place of a joint on the spine or the neck. */
static ag_joint add_joint(humanoid *made, dice *random, uint32_t part, unsigned link, ag_joint carrier,
                          ag_vector offset) {
    const uint32_t left = left_part(part);
    const bool is_loose =
        made->design.is_flat && (left == THIGH || left == CLAVICLE || left == UPPER_ARM || left == FOOT);
    if (made->design.has_helpers && roll_percent(random, 40) && !is_loose) {
        const double fraction = roll_percent(random, 50) ? 0.5 : 1;
        carrier = add_node(made, random, carrier, ag_scaled(offset, fraction));
        sprintf(made->designed[carrier].name, fraction < 1 ? "twist_%u_%u" : "pivot_%u_%u", (unsigned)carrier,
                (unsigned)made->design.naming);
        offset = ag_scaled(offset, 1 - fraction);
    }
    const ag_joint id = add_node(made, random, carrier, offset);
    if (is_loose) made->joints[id].parent = 0;
    made->designed[id].part = part;
    made->designed[id].is_backbone = link > 0;
    made->designed[id].rest_bend = draw_rest_bend(made, random, part);
    name_humanoid_joint(&made->design, part, link, made->designed[id].name);
    if (part != AG_NONE) made->parts[part] = id;
    return id;
}

/* Metres. */
typedef struct proportions {
    double thigh, shin, ankle, foot, hip_width, hip_drop, back, neck, shoulder, upper_arm, forearm, palm;
} proportions;

static proportions draw_proportions(dice *random) {
    static const double usual[] = {0.42, 0.42, 0.09, 0.14, 0.1, 0.04, 0.4, 0.22, 0.18, 0.28, 0.26, 0.09};
    double drawn[COUNT(usual)];
    const double size = roll_between(random, 0.5, 2);
    for (size_t i = 0; i < COUNT(usual); i++) drawn[i] = usual[i] * size * roll_between(random, 0.7, 1.4);
    return (proportions){drawn[0], drawn[1], drawn[2], drawn[3], drawn[4],  drawn[5],
                         drawn[6], drawn[7], drawn[8], drawn[9], drawn[10], drawn[11]};
}

static void add_trunk(humanoid *made, dice *random, const proportions *sizes) {
    ag_joint last = add_node(made, random, AG_NONE, (ag_vector){0});
    sprintf(made->designed[last].name, "Armature");
    if (made->design.has_root) last = add_joint(made, random, ROOT, 0, last, (ag_vector){0});
    last = add_joint(made, random, HIPS, 0, last, (ag_vector){0, made->leg_length + sizes->ankle + sizes->hip_drop, 0});
    const unsigned chest = made->design.spine_joints + 1, head = chest + made->design.neck_joints + 1;
    for (unsigned link = 1; link <= head; link++) {
        const double length = link <= chest ? sizes->back / chest : link == chest + 1 ? sizes->neck : sizes->neck / 4;
        last = add_joint(made, random,
                         link == chest  ? CHEST
                         : link == head ? HEAD
                                        : AG_NONE,
                         link, last, (ag_vector){0, length, 0});
    }
}

static void add_limbs(humanoid *made, dice *random, const proportions *sizes, uint32_t side) {
    const uint32_t shift = side * SIDED_PARTS;
    const double out = side ? -1 : 1;
    const ag_vector leg[] = {{out * sizes->hip_width, -sizes->hip_drop, 0},
                             {0, -sizes->thigh, 0},
                             {0, -sizes->shin, 0},
                             {0, -0.8 * sizes->ankle, sizes->foot}};
    ag_joint last = made->parts[HIPS];
    for (uint32_t i = 0; i < COUNT(leg); i++) last = add_joint(made, random, THIGH + i + shift, 0, last, leg[i]);
    const ag_vector collar = {out * sizes->shoulder / 4, sizes->neck / 2, 0}, shoulder = {out * sizes->shoulder, 0, 0};
    last = made->design.has_clavicles ? add_joint(made, random, CLAVICLE + shift, 0, made->parts[CHEST], collar)
                                      : made->parts[CHEST];
    last = add_joint(made, random, UPPER_ARM + shift, 0, last,
                     made->design.has_clavicles ? shoulder : ag_plus(collar, shoulder));
    last = add_joint(made, random, FOREARM + shift, 0, last, (ag_vector){out * sizes->upper_arm, 0, 0});
    const ag_joint hand = add_joint(made, random, HAND + shift, 0, last, (ag_vector){out * sizes->forearm, 0, 0});
    for (uint32_t i = 0; made->design.has_fingers && i < LITTLE + 3 - THUMB; i++) {
        const uint32_t finger = i / 3;
        const ag_vector base = {out * sizes->palm, 0, (2.0 - finger) * sizes->palm / 3},
                        onward = {out * sizes->palm / 3, 0, 0};
        last = add_joint(made, random, THUMB + i + shift, 0, i % 3 ? last : hand, i % 3 ? onward : base);
    }
}

/* ---- Poses ---- */

typedef struct designed_pose {
    ag_quaternion bends[MOST_HUMANOID_JOINTS], rotations[MOST_HUMANOID_JOINTS];
    ag_vector positions[MOST_HUMANOID_JOINTS];
} designed_pose;

static void place(const humanoid *made, designed_pose *pose) {
    pose->rotations[0] = unbent;
    pose->positions[0] = (ag_vector){0};
    for (ag_joint id = 1; id < made->source.joint_count; id++) {
        const ag_joint carrier = made->designed[id].carrier;
        pose->rotations[id] = ag_product(pose->rotations[carrier], pose->bends[id]);
        pose->positions[id] =
            ag_plus(pose->positions[carrier], ag_rotate(pose->rotations[carrier], made->designed[id].offset));
    }
}

/* Moves a joint and all that it carries, which are the joints after it. */
static void shift_from(const humanoid *made, designed_pose *pose, ag_joint first, ag_vector by) {
    for (ag_joint id = first; id < made->source.joint_count; id++)
        pose->positions[id] = ag_plus(pose->positions[id], by);
}

static void stand_on_ground(const humanoid *made, designed_pose *pose) {
    const double lowest =
        ag_min(pose->positions[made->parts[FOOT]].y, pose->positions[made->parts[FOOT + SIDED_PARTS]].y);
    shift_from(made, pose, made->parts[HIPS], (ag_vector){0, made->ankle_height - lowest, 0});
}

static ag_transform local_transform(const humanoid *made, const designed_pose *pose, ag_joint id) {
    const ag_joint parent = made->joints[id].parent;
    const double scale = id ? 1 : made->design.armature_scale;
    ag_transform local = {.scale = {(float)scale, (float)scale, (float)scale}};
    const ag_quaternion into_parent =
        id ? ag_conjugate(ag_product(pose->rotations[parent], made->designed[parent].axes)) : made->turn;
    ag_store_quaternion(local.rotation,
                        ag_product(into_parent, ag_product(pose->rotations[id], made->designed[id].axes)));
    if (id)
        ag_store_vector(local.translation,
                        ag_scaled(ag_rotate(into_parent, ag_minus(pose->positions[id], pose->positions[parent])),
                                  made->design.units / made->design.armature_scale));
    return local;
}

/* The right side does what the left did half a cycle earlier. The feet stay level. */
static ag_quaternion walking_bend(const humanoid *made, const designed_joint *joint, double time) {
    const uint32_t left = left_part(joint->part);
    const double side = left == joint->part ? 1 : -1, swing = side * ag_sine(2 * AG_PI * time);
    const double knee = 25 + 25 * side * ag_cosine(2 * AG_PI * time),
                 links = made->design.spine_joints + made->design.neck_joints + 2;
    if (joint->is_backbone) return ag_product(about(0, 25 / links), about(1, -30 * swing / links));
    if (left == HIPS) return about(1, 10 * swing);
    if (left == THIGH) return about(0, -30 * swing);
    if (left == SHIN) return about(0, knee);
    if (left == FOOT) return about(0, 30 * swing - knee);
    if (left == CLAVICLE) return about(2, 15 * side * swing);
    if (left == UPPER_ARM) return ag_product(about(0, 80 * swing), about(2, -70 * side));
    if (left == FOREARM) return ag_product(about(1, -side * (50 + 40 * swing)), about(0, 40 * swing));
    if (left != AG_NONE && left >= HAND) return about(2, -side * (20 + 20 * swing));
    return unbent;
}

static void add_walk(humanoid *made) {
    const uint32_t count = made->source.joint_count;
    designed_pose pose;
    for (uint32_t key = 0; key < WALK_KEYS; key++) {
        const double time = (double)key / (WALK_KEYS - 1);
        made->times[key] = (float)time;
        for (ag_joint id = 0; id < count; id++) pose.bends[id] = walking_bend(made, &made->designed[id], time);
        place(made, &pose);
        stand_on_ground(made, &pose);
        shift_from(made, &pose, made->parts[made->design.has_root ? ROOT : HIPS],
                   (ag_vector){0, 0, WALK_STRIDE * made->leg_length * time});
        for (size_t id = 0; id < count; id++) {
            const ag_transform local = local_transform(made, &pose, (ag_joint)id);
            memcpy(made->values[2 * id] + (size_t)3 * key, local.translation, sizeof local.translation);
            memcpy(made->values[2 * id + 1] + (size_t)4 * key, local.rotation, sizeof local.rotation);
        }
    }
    made->walk = (ag_animation_source){.name = "walk", .tracks = made->tracks};
    for (uint32_t i = 2; i < 2 * count; i++)
        made->tracks[made->walk.track_count++] = (ag_track_source){.times = made->times,
                                                                   .values = made->values[i],
                                                                   .key_count = WALK_KEYS,
                                                                   .target = i / 2,
                                                                   .kind = (ag_track_kind)(i % 2)};
}

humanoid *make_humanoid(humanoid_design design) {
    humanoid *made = calloc(1, sizeof *made);
    REQUIRE(made);
    dice random = {design.seed};
    const proportions sizes = draw_proportions(&random);
    made->design = design;
    made->source = (ag_model_source){.joints = made->joints, .animations = &made->walk, .animation_count = 1};
    made->turn = ag_product(about(0, design.is_z_up ? 90 : 0), about(1, 90.0 * design.quarter_turns));
    made->leg_length = sizes.thigh + sizes.shin;
    made->ankle_height = sizes.ankle;
    for (size_t part = 0; part < PART_COUNT; part++) made->parts[part] = AG_NONE;
    add_trunk(made, &random, &sizes);
    for (uint32_t side = 0; side < 2; side++) add_limbs(made, &random, &sizes, side);
    designed_pose rest;
    for (ag_joint id = 0; id < made->source.joint_count; id++) rest.bends[id] = made->designed[id].rest_bend;
    place(made, &rest);
    stand_on_ground(made, &rest);
    for (ag_joint id = 0; id < made->source.joint_count; id++) made->joints[id].rest = local_transform(made, &rest, id);
    add_walk(made);
    return made;
}
