/* Works out where the hero's parts are, and looks for them in the window. */
#include "measures.h"

#include "../scenery.h"

#include <stdlib.h>

/* ---- Joints ---- */

/* From a joint's space to that of the upright rest pose. */
static mat4s rest_matrix(const body *figure, const char *joint) {
    const uint32_t count = ag_joint_count(figure->model);
    ag_pose *pose = ag_pose_create(figure->model, NULL);
    ag_matrix *rest = malloc(count * sizeof *rest);
    if (ag_pose_matrices(pose, rest, count) != AG_OK) abort();
    const mat4s matrix = matrix_of(&rest[ag_find_joint(figure->model, joint)]);
    free(rest);
    ag_pose_destroy(pose);
    return glms_mat4_mul(figure->upright, matrix);
}

float lift_of(const game *play, const char *joint) {
    const vec3s position = hero_joint_position(&play->player, joint);
    return position.y - ground_height(position) - rest_matrix(&play->figure, joint).m31;
}

static bool carries(const ag_model *model, ag_joint carrier, ag_joint joint) {
    for (ag_joint_info info; joint != carrier && ag_describe_joint(model, joint, &info) == AG_OK;) joint = info.parent;
    return joint == carrier;
}

static vec3s world_position(const game *play, const vertex *corner) {
    const vec3s posed = posed_position(&play->figure.shape, corner, play->player.frame.joints);
    return move_point(hero_to_world(&play->player), posed);
}

float sole_clearance(const game *play, const char *joint) {
    const mesh *shape = &play->figure.shape;
    const ag_joint carrier = ag_find_joint(play->figure.model, joint);
    float lowest = INFINITY;
    for (const vertex *corner = shape->vertices; corner < shape->vertices + shape->vertex_count; corner++) {
        float weight = 0;
        for (int i = 0; i < BONES_PER_VERTEX; i++)
            if (carries(play->figure.model, carrier, shape->bones[corner->bones[i]].joint))
                weight += corner->weights[i];
        if (weight < 0.5F) continue;
        const vec3s position = world_position(play, corner);
        lowest = fminf(lowest, position.y - ground_height(position));
    }
    return lowest;
}

vec3s turned_by(const game *play, const char *joint, vec3s direction) {
    const mat4s now = matrix_of(&play->player.frame.joints[ag_find_joint(play->figure.model, joint)]);
    const vec3s local = move_direction(glms_mat4_inv(rest_matrix(&play->figure, joint)), direction);
    return move_direction(hero_to_world(&play->player), move_direction(now, local));
}

float degrees_between(vec3s a, vec3s b) { return glm_deg(glms_vec3_angle(a, b)); }

/* ---- Pixels ---- */

typedef struct pixel {
    int x, y;
} pixel;

static pixel pixel_of(const camera *view, vec3s point) {
    const float width = (float)view->width, height = (float)view->height;
    const vec3s at = glms_project(point, world_to_screen(view), (vec4s){{0, 0, width, height}});
    return (pixel){(int)glm_clamp(at.x, 0, width - 1), (int)glm_clamp(height - at.y, 0, height - 1)};
}

static unsigned char *draw_frame(game *play) {
    game_draw(play);
    unsigned char *frame = window_pixels(play->window);
    if (!frame) abort();
    return frame;
}

static vec3s color_of(const camera *view, const unsigned char *frame, pixel at) {
    const unsigned char *bytes = frame + 4 * (at.y * view->width + at.x);
    return glms_vec3_divs(xyz(bytes[0], bytes[1], bytes[2]), 255);
}

vec3s color_at(game *play, vec3s point) {
    unsigned char *frame = draw_frame(play);
    const vec3s color = color_of(&play->view, frame, pixel_of(&play->view, point));
    free(frame);
    return color;
}

typedef struct comparison {
    const game *play;
    unsigned char *with_hero, *without;
} comparison;

static vec3s change_at(const comparison *frames, pixel at) {
    const camera *view = &frames->play->view;
    return glms_vec3_sub(color_of(view, frames->with_hero, at), color_of(view, frames->without, at));
}

static float covered_share(const comparison *frames) {
    const mesh *shape = &frames->play->figure.shape;
    uint32_t covered = 0;
    for (uint32_t i = 0; i < shape->index_count; i += 3) {
        vec3s middle = glms_vec3_zero();
        for (uint32_t corner = i; corner < i + 3; corner++)
            middle = glms_vec3_muladds(world_position(frames->play, &shape->vertices[shape->indices[corner]]), 1.0F / 3,
                                       middle);
        covered += glms_vec3_norm(change_at(frames, pixel_of(&frames->play->view, middle))) > 0.02F;
    }
    return 3 * (float)covered / (float)shape->index_count;
}

static void count_outside(const comparison *frames, outline *found) {
    const game *play = frames->play;
    pixel low = {play->view.width, play->view.height}, high = {0, 0};
    for (uint32_t i = 0; i < play->figure.shape.vertex_count; i++) {
        const pixel at = pixel_of(&play->view, world_position(play, &play->figure.shape.vertices[i]));
        low = (pixel){SDL_min(low.x, at.x - 1), SDL_min(low.y, at.y - 1)};
        high = (pixel){SDL_max(high.x, at.x + 1), SDL_max(high.y, at.y + 1)};
    }
    for (pixel at = {0, 0}; at.y < play->view.height; at.y++) {
        for (at.x = 0; at.x < play->view.width; at.x++) {
            if (at.x >= low.x && at.x <= high.x && at.y >= low.y && at.y <= high.y) continue;
            found->darker += glms_vec3_min(change_at(frames, at)) < -0.1F;
            found->brighter += glms_vec3_max(change_at(frames, at)) > 0.02F;
        }
    }
}

outline find_outline(game *play) {
    comparison frames = {play, draw_frame(play), NULL};
    const vec3s position = play->player.position;
    play->player.position.y -= 100;
    frames.without = draw_frame(play);
    play->player.position = position;

    outline found = {.covered = covered_share(&frames)};
    count_outside(&frames, &found);
    free(frames.with_hero);
    free(frames.without);
    return found;
}
