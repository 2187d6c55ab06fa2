/* From samples to what a 2D game draws: a frame, its place on a sheet, its flip, its opacity and its slices.
 * Nothing here allocates or changes an instance's time. Pixels and UVs count from a sheet's top left corner. */
#ifndef ANIMGRAPH_SPRITE_H
#define ANIMGRAPH_SPRITE_H

#include <animgraph/animgraph.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef uint32_t ag_sheet;

typedef struct ag_sheet_info {
    const char *name, *description, *meta;
    const char *image;      /* relative to the graph's file; or NULL */
    uint32_t width, height; /* pixels; 0 if the file does not say */
    uint32_t frame_count;   /* 0 if the file does not say how the image is cut */
    ag_sheet follows;       /* the sheet that this one is equipment for, or AG_NONE */
    bool has_atlas;         /* so a new export may change the numbers of its frames */
} ag_sheet_info;

AG_API uint32_t ag_sheet_count(const ag_graph *graph);
AG_API ag_sheet ag_find_sheet(const ag_graph *graph, const char *name);
AG_API ag_status ag_describe_sheet(const ag_graph *graph, ag_sheet sheet, ag_sheet_info *info);

typedef struct ag_rect {
    float x, y, width, height;
} ag_rect;

typedef struct ag_uv {
    float left, top, right, bottom;
} ag_uv;

/* `source`, `uv` and `target` are 0 if the sheet does not give the sizes that they need. */
typedef struct ag_sprite {
    ag_rect source; /* pixels on the sheet */
    ag_uv uv;       /* the same, as fractions of the sheet */
    ag_rect target; /* where to draw it, upright and flipped: pixels right and down from the character's position */
    uint32_t frame; /* its number on the sheet, or among the game's own textures */
    ag_sheet sheet; /* or AG_NONE */
    bool flip_x, flip_y;
    bool rotated;    /* the sheet holds it turned a quarter clockwise. Turn it back first, and then flip it */
    float opacity;   /* from `fadeIn` and `fadeOut`, in [0, 1] */
    float weight;    /* the sample's; not multiplied into `opacity` */
    ag_clip clip;    /* AG_NONE if there is nothing to draw */
    uint32_t index;  /* the frame's place in the clip's `frames` */
    uint32_t facing; /* counted anticlockwise from the first */
} ag_sprite;

/* Finds what to draw for one layer of an instance. `index` is the instance's place in the output's last update. Of the
 * layer's samples of sprite clips, it takes the heaviest, and of equal ones the last. The facing follows the instance's
 * variable as it is now. If there is nothing to draw, it returns false and sets `clip` to AG_NONE. If an argument is
 * invalid, it returns false and leaves the sprite as it was. */
AG_API bool ag_get_sprite(const ag_instance *instance, ag_layer layer, const ag_output *output, size_t index,
                          ag_sprite *sprite);
/* Does the same for the first `count` instances of the last update, and writes `count` sprites. */
AG_API ag_status ag_get_sprites(ag_instance *const *instances, size_t count, ag_layer layer, const ag_output *output,
                                ag_sprite *sprites);
/* Finds the sprite of any one of the instance's last samples, so that you can draw both sides of a fade. Returns
 * AG_ERROR_WRONG_TYPE if its clip has no frames. */
AG_API ag_status ag_sample_sprite(const ag_instance *instance, const ag_sample *sample, ag_sprite *sprite);

/* Finds what a sheet that `follows` the sprite's shows at the same moment, with the same flips, opacity and weight.
 * Returns false, and leaves `equipment` as it was, if that sheet has nothing to draw there. */
AG_API bool ag_get_equipment(const ag_graph *graph, const ag_sprite *sprite, ag_sheet sheet, ag_sprite *equipment);

/* A slice is a named rectangle on the frames of an Aseprite atlas, such as a hit-box, and may have a point. Slices of
 * the same name on different sheets share an id. */
typedef uint32_t ag_slice;

AG_API uint32_t ag_slice_count(const ag_graph *graph);
AG_API ag_slice ag_find_slice(const ag_graph *graph, const char *name);
AG_API const char *ag_slice_name(const ag_graph *graph, ag_slice slice);

/* In pixels right and down from the character's position, flipped as the sprite's `target` is. */
typedef struct ag_slice_shape {
    ag_rect rect;
    float point[2]; /* 0 unless it has one */
    bool has_point;
} ag_slice_shape;

/* Finds a slice on a sprite, which may be equipment. Returns false, and leaves `shape` as it was, if the slice has no
 * area on that frame. */
AG_API bool ag_get_slice(const ag_graph *graph, const ag_sprite *sprite, ag_slice slice, ag_slice_shape *shape);

/* For a shader. A point (u, v) of the target, from (0, 0) at its top left to (1, 1), is on the sheet at
 * (u, v) * scale + offset; or at (v, u) * scale + offset if the sprite is `rotated`. The flips are included. */
typedef struct ag_uv_transform {
    float scale[2], offset[2];
} ag_uv_transform;
AG_API ag_uv_transform ag_sprite_uv_transform(const ag_sprite *sprite);

/* For a vertex buffer: the target's corners, clockwise from its top left, with flips and rotation in their UVs. */
typedef struct ag_corner {
    float x, y, u, v;
} ag_corner;
AG_API void ag_sprite_corners(const ag_sprite *sprite, ag_corner corners[4]);

/* Sets a float variable to the direction of (x, y), from 0 to 360 degrees anticlockwise from the x axis with y up,
 * whatever its damping. (0, 0) leaves it as it is, so that a character keeps facing the way it last moved. */
AG_API ag_status ag_face(ag_instance *instance, ag_variable facing, float x, float y);

#ifdef __cplusplus
}
#endif

#endif
