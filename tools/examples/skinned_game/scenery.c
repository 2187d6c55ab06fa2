/* Makes the ground and the ball, each as a grid of squares. */
#include "scenery.h"

enum { GROUND_SQUARES = 160, BALL_SQUARES = 24 };
#define GROUND_WIDTH 80.0F
#define FIELD_RADIUS 14.0F
#define NORMAL_STEP 0.05F

vec3s keep_in_field(vec3s point) {
    const float distance = hypotf(point.x, point.z);
    return distance > FIELD_RADIUS ? glms_vec3_scale(point, FIELD_RADIUS / distance) : point;
}

float ground_height(vec3s point) {
    const float x = point.x, z = point.z;
    return 0.7F * sinf(0.42F * x) * cosf(0.33F * z) + 0.16F * sinf(0.8F * x + 0.6F * z);
}

vec3s ground_normal(vec3s point) {
    const float here = ground_height(point);
    const float rise_x = ground_height(xyz(point.x + NORMAL_STEP, 0, point.z)) - here;
    const float rise_z = ground_height(xyz(point.x, 0, point.z + NORMAL_STEP)) - here;
    return glms_vec3_normalize(xyz(-rise_x, NORMAL_STEP, -rise_z));
}

/* `vertex_at` gets two numbers from 0 to 1. */
static mesh make_grid(uint32_t squares, vertex (*vertex_at)(float u, float v)) {
    mesh grid = {0};
    const uint32_t row = squares + 1;
    vertex *vertices = MESH_ADD(grid.vertices, grid.vertex_count, row * row);
    for (uint32_t v = 0; v < row; v++)
        for (uint32_t u = 0; u < row; u++)
            *vertices++ = vertex_at((float)u / (float)squares, (float)v / (float)squares);

    const uint32_t corners[6] = {0, row, 1, 1, row, row + 1};
    uint32_t *indices = MESH_ADD(grid.indices, grid.index_count, 6 * squares * squares);
    for (uint32_t square = 0; square < squares * squares; square++)
        for (int i = 0; i < 6; i++) *indices++ = square / squares * row + square % squares + corners[i];

    *MESH_ADD(grid.bones, grid.bone_count, 1) = (bone){0, glms_mat4_identity()};
    *MESH_ADD(grid.materials, grid.material_count, 1) = (material){.color = glms_vec4_one()};
    *MESH_ADD(grid.parts, grid.part_count, 1) = (part){.index_count = grid.index_count};
    return grid;
}

/* The hilltops are drier than the valleys. */
static vertex ground_vertex(float u, float v) {
    vec3s position = xyz((u - 0.5F) * GROUND_WIDTH, 0, (v - 0.5F) * GROUND_WIDTH);
    position.y = ground_height(position);
    const vec3s color = glms_vec3_lerpc(xyz(0.1F, 0.27F, 0.08F), xyz(0.38F, 0.45F, 0.13F), 0.5F + 0.6F * position.y);
    return (vertex){.position = position, .normal = ground_normal(position), .color = color, .weights = {1}};
}

static vertex ball_vertex(float u, float v) {
    const float round = -2 * GLM_PIf * u, down = GLM_PIf * v;
    const vec3s position = xyz(sinf(down) * cosf(round), cosf(down), sinf(down) * sinf(round));
    return (vertex){.position = position, .normal = position, .color = glms_vec3_one(), .weights = {1}};
}

mesh make_ground(void) { return make_grid(GROUND_SQUARES, ground_vertex); }
mesh make_ball(void) { return make_grid(BALL_SQUARES, ball_vertex); }
