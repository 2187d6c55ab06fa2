/* Loads a humanoid, and measures its rest pose, since files differ in their units and in the way that they face. */
#include "body.h"

#include <stdio.h>
#include <stdlib.h>

static bool is_humanoid(const ag_model *model, const char *path) {
    static const char *const roles[] = {"@leftUpperLeg", "@rightUpperLeg", "@leftFoot", "@rightFoot", "@hips", "@head"};
    for (size_t i = 0; i < sizeof roles / sizeof *roles; i++) {
        if (ag_find_joint(model, roles[i]) != AG_NONE) continue;
        fprintf(stderr, "%s: error: this game needs a humanoid, but no joint was recognised as '%s'\n", path, roles[i]);
        return false;
    }
    return true;
}

static bool has_all_to_hide(const ag_model *model, const char *path, const char *const *hidden) {
    while (*hidden && ag_find_joint(model, *hidden) != AG_NONE) hidden++;
    if (*hidden) fprintf(stderr, "%s: error: there is no node '%s' to hide\n", path, *hidden);
    return !*hidden;
}

static vec3s way_between(const ag_model *model, const ag_matrix *rest, const char *from, const char *to) {
    return glms_vec3_sub(position_of(&rest[ag_find_joint(model, to)]), position_of(&rest[ag_find_joint(model, from)]));
}

static vec3s nearest_axis(vec3s direction) {
    int longest = 0;
    for (int i = 1; i < 3; i++)
        if (fabsf(direction.raw[i]) > fabsf(direction.raw[longest])) longest = i;
    vec3s axis = glms_vec3_zero();
    axis.raw[longest] = copysignf(1, direction.raw[longest]);
    return axis;
}

static bool measure(body *figure, const ag_matrix *rest) {
    const vec3s up = nearest_axis(way_between(figure->model, rest, "@leftFoot", "@leftUpperLeg"));
    const vec3s left = nearest_axis(way_between(figure->model, rest, "@rightUpperLeg", "@leftUpperLeg"));
    const vec3s forward = glms_vec3_cross(left, up);
    const vec3s back = glms_vec3_normalize(way_between(figure->model, rest, "@hips", "@head"));

    float lowest = INFINITY, highest = -INFINITY;
    for (uint32_t i = 0; i < figure->shape.vertex_count; i++) {
        const float height = glms_vec3_dot(up, posed_position(&figure->shape, &figure->shape.vertices[i], rest));
        lowest = fminf(lowest, height);
        highest = fmaxf(highest, height);
    }
    figure->up = up;
    figure->scale = BODY_HEIGHT / (highest - lowest);

    const vec3s hips = position_of(&rest[ag_find_joint(figure->model, "@hips")]);
    const vec3s soles = glms_vec3_muladds(up, lowest - glms_vec3_dot(up, hips), hips);
    const mat4s turn = glms_look(soles, glms_vec3_negate(forward), up); /* a camera looks along -Z */
    figure->upright = glms_mat4_mul(glms_scale_make(glms_vec3_broadcast(figure->scale)), turn);
    return glms_vec3_norm(forward) > 0 && glms_vec3_dot(back, up) > 0.7F && isnormal(figure->scale);
}

static bool stand_upright(body *figure, const char *path) {
    const uint32_t count = ag_joint_count(figure->model);
    ag_pose *pose = ag_pose_create(figure->model, NULL); /* a new pose is the rest pose */
    ag_matrix *rest = malloc(count * sizeof *rest);
    const bool stands = ag_pose_matrices(pose, rest, count) == AG_OK && measure(figure, rest);
    if (!stands)
        fprintf(stderr, "%s: error: this game needs a humanoid, but the rest pose does not stand upright\n", path);
    free(rest);
    ag_pose_destroy(pose);
    return stands;
}

bool body_load(body *figure, const char *path, const char *const *hidden) {
    ag_report *report = NULL;
    *figure = (body){.model = ag_model_load_file(path, NULL, &report)};
    fputs(ag_report_text(report), stderr);
    ag_report_destroy(report);
    return figure->model && is_humanoid(figure->model, path) && has_all_to_hide(figure->model, path, hidden) &&
           mesh_load(&figure->shape, path, figure->model, hidden) && stand_upright(figure, path);
}

void body_free(body *figure) {
    mesh_free(&figure->shape);
    ag_model_destroy(figure->model);
}
