/* Tells the graph what the player wants and where the ground is, and moves the hero by the graph's root motion.
 * Names are looked up in every frame, which is quick enough for one character. For many, keep the ids. */
#include "hero.h"

#include "scenery.h"

#include <stdlib.h>

#define TURN_RATE 9.0F        /* radians a second */
#define SIGHT 7.0F            /* metres */
#define RELOAD_SMOOTHING 0.3F /* seconds */

/* ---- Loading ---- */

/* The new character goes on from where the old one is, and its pose catches up smoothly. */
static void carry_over(ag_character *to, ag_character *from) {
    size_t size = 0;
    ag_character_save(from, NULL, 0, &size); /* asks for the size */
    void *state = malloc(size);
    if (ag_character_save(from, state, size, &size) == AG_OK) ag_character_restore(to, state, size, NULL);
    free(state);
    ag_character_smooth(to, from, RELOAD_SMOOTHING);
}

bool hero_load_graph(hero *player, const char *path, ag_report **report) {
    const vec3s up = player->figure->up;
    const ag_rig_options options = {.model = player->figure->model, .root.up = {up.x, up.y, up.z}};
    ag_rig *rig = ag_rig_load_file(path, &options, report);
    ag_character *character = ag_character_create(rig, NULL);
    if (!character) {
        ag_rig_destroy(rig);
        return false;
    }
    if (player->character) carry_over(character, player->character);
    hero_free(player);
    player->rig = rig;
    player->character = character;
    ag_character_pose(character, &player->frame);
    return true;
}

void hero_free(hero *player) {
    ag_character_destroy(player->character);
    ag_rig_destroy(player->rig);
}

/* ---- Where the hero is ---- */

mat4s hero_to_world(const hero *player) {
    const mat4s place = glms_rotate_y(glms_translate_make(player->position), player->heading);
    return glms_mat4_mul(place, player->figure->upright);
}

vec3s hero_forward(const hero *player) { return xyz(sinf(player->heading), 0, cosf(player->heading)); }

vec3s hero_joint_position(const hero *player, const char *joint) {
    const ag_matrix *matrix = &player->frame.joints[ag_find_joint(player->figure->model, joint)];
    return move_point(hero_to_world(player), position_of(matrix));
}

/* ---- A frame ---- */

static void set(const hero *player, const char *variable, float value) {
    ag_set_float(ag_character_instance(player->character), ag_find_variable(ag_rig_graph(player->rig), variable),
                 value);
}

static void set_vector(const hero *player, const char *const variables[3], vec3s value) {
    for (int i = 0; i < 3; i++) set(player, variables[i], value.raw[i]);
}

static void steer(hero *player, const orders *wanted, float dt) {
    const bool moves = glms_vec3_norm(wanted->direction) > 0;
    set(player, "pace", !moves ? 0.0F : wanted->walk ? 1.0F : 2.0F);
    if (wanted->attack)
        ag_fire(ag_character_instance(player->character), ag_find_variable(ag_rig_graph(player->rig), "attack"));
    if (!moves) return;
    const float turn = remainderf(atan2f(wanted->direction.x, wanted->direction.z) - player->heading, 2 * GLM_PIf);
    player->heading += glm_clamp(turn, -TURN_RATE * dt, TURN_RATE * dt);
}

static void look_at(const hero *player, vec3s target) {
    static const char *const variables[] = {"targetX", "targetY", "targetZ"};
    set_vector(player, variables, move_point(glms_mat4_inv(hero_to_world(player)), target));
    const vec3s way = glms_vec3_sub(target, player->position);
    const bool is_seen = glms_vec3_norm(way) < SIGHT && glms_vec3_dot(way, hero_forward(player)) > -0.5F;
    set(player, "looking", is_seen ? 1.0F : 0.0F);
}

static void move(hero *player, const ag_root_motion *motion) {
    const vec3s step = xyz(motion->translation[0], motion->translation[1], motion->translation[2]);
    player->position = glms_vec3_add(player->position, move_direction(hero_to_world(player), step));
    player->position = keep_in_field(player->position);
    player->position.y = ground_height(player->position);
    player->heading += motion->turn;
}

static void probe_ground(const hero *player) {
    static const struct {
        const char *joint, *ground, *normal[3];
    } feet[] = {{"@leftFoot", "leftGround", {"leftNormalX", "leftNormalY", "leftNormalZ"}},
                {"@rightFoot", "rightGround", {"rightNormalX", "rightNormalY", "rightNormalZ"}}};
    const mat4s to_model = glms_mat4_inv(hero_to_world(player));
    for (int i = 0; i < 2; i++) {
        const vec3s foot = hero_joint_position(player, feet[i].joint);
        set(player, feet[i].ground, (ground_height(foot) - player->position.y) / player->figure->scale);
        set_vector(player, feet[i].normal, glms_vec3_normalize(move_direction(to_model, ground_normal(foot))));
    }
}

void hero_update(hero *player, const orders *wanted, float dt) {
    steer(player, wanted, dt);
    look_at(player, wanted->look_at);
    ag_character_advance(player->character, dt, &player->frame);
    move(player, &player->frame.root_motion);
    ag_character_pose(player->character, &player->frame); /* finds where the feet are now */
    probe_ground(player);
    ag_character_pose(player->character, &player->frame); /* plants them there */
}

bool hero_is_striking(const hero *player) {
    const ag_graph *graph = ag_rig_graph(player->rig);
    return ag_is_window_open(ag_character_instance(player->character), ag_find_layer(graph, "arms"),
                             ag_find_event_name(graph, "hit"));
}
