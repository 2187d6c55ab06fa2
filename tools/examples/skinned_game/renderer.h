/* Draws meshes with OpenGL 3.3, in sunlight and with shadows. What it makes lasts as long as the window does. */
#ifndef SKINNED_GAME_RENDERER_H
#define SKINNED_GAME_RENDERER_H

#include "mesh.h"

typedef struct renderer {
    unsigned color_program, shadow_program, shadow_map, shadow_framebuffer;
    /* A frame is drawn here with several samples for each pixel, and then copied to the window. */
    unsigned canvas, canvas_buffers[2];
    int canvas_width, canvas_height;
} renderer;

/* A mesh on the graphics card, and how it is shown. */
typedef struct drawing {
    const mesh *shape;
    unsigned vertex_array, matrix_buffer, matrix_texture;
    unsigned *images; /* one for each material */
    vec3s tint;
    bool is_ground; /* it is chequered, so that slopes show, and casts no shadow */
} drawing;

typedef struct camera {
    vec3s eye, focus;
    int width, height; /* pixels */
} camera;

/* It says why if it fails. */
bool renderer_start(renderer *painter);
void render(renderer *painter, const camera *view, const drawing *const *drawings, size_t count);
mat4s world_to_screen(const camera *view);

/* The mesh must outlive its drawing. */
drawing drawing_make(const mesh *shape);
void drawing_free(drawing *drawn);
/* `joints` are in model space. They may be NULL for a mesh that has no skeleton. */
void drawing_pose(const drawing *drawn, mat4s model_to_world, const ag_matrix *joints);

#endif
