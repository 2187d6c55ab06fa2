/* Converts a sprite to the forms that renderers take: a UV transform, or four corners. */
#include "base/float_mode.h"

#include <animgraph/sprite.h>

ag_uv_transform ag_sprite_uv_transform(const ag_sprite *sprite) {
    if (!sprite) return (ag_uv_transform){{0, 0}, {0, 0}};
    /* Turned clockwise, a frame has its top on the right, and its left side at the top. */
    const bool leftwards = sprite->rotated ? !sprite->flip_y : sprite->flip_x;
    const bool upwards = sprite->rotated ? sprite->flip_x : sprite->flip_y;
    const ag_float_mode host = ag_enter_float_mode();
    const ag_uv uv = sprite->uv;
    const float width = ag_pin(leftwards ? uv.left - uv.right : uv.right - uv.left);
    const float height = ag_pin(upwards ? uv.top - uv.bottom : uv.bottom - uv.top);
    ag_leave_float_mode(host);
    return (ag_uv_transform){.scale = {width, height},
                             .offset = {leftwards ? uv.right : uv.left, upwards ? uv.bottom : uv.top}};
}

void ag_sprite_corners(const ag_sprite *sprite, ag_corner corners[4]) {
    if (!sprite || !corners) return;
    const ag_float_mode host = ag_enter_float_mode();
    const ag_rect target = sprite->target;
    for (unsigned i = 0; i < 4; i++) {
        const bool right = i == 1 || i == 2, low = i >= 2;
        const bool frame_right = right != sprite->flip_x, frame_low = low != sprite->flip_y;
        const bool sheet_right = sprite->rotated ? !frame_low : frame_right;
        const bool sheet_low = sprite->rotated ? frame_right : frame_low;
        corners[i] = (ag_corner){right ? target.x + target.width : target.x, low ? target.y + target.height : target.y,
                                 sheet_right ? sprite->uv.right : sprite->uv.left,
                                 sheet_low ? sprite->uv.bottom : sprite->uv.top};
    }
    ag_leave_float_mode(host);
}
