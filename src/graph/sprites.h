/* Sprite sheets, and the frames of sprite clips. */
#ifndef AG_GRAPH_SPRITES_H
#define AG_GRAPH_SPRITES_H

#include "graph/common.h"

#include <animgraph/sprite.h>

typedef struct ag_sheet_def {
    uint32_t image;         /* its path, as an offset into `strings`; or 0 */
    uint32_t width, height; /* pixels; 0 if the file does not say */
    uint32_t frame_count;   /* 0 if the file does not say how the image is cut */
    uint32_t first_page;    /* the sheet of its atlas's first page, which is most often itself */
    /* Its first in `indices`: where each frame's `slices` start, and then where the last one's end. Or AG_NONE. */
    uint32_t slices;
    uint32_t follows;       /* the sheet that it is equipment for, or AG_NONE */
    uint32_t sprite_frames; /* equipment: its first in that table. They go by the graph's `sprite_ranks` */
    ag_metadata metadata;
    bool has_atlas;
} ag_sheet_def;

/* A slice on one frame. It counts from the top left corner of that frame's target, before any flip. */
typedef struct ag_slice_def {
    ag_slice_shape shape;
    ag_slice slice;
} ag_slice_def;

/* The frames of one facing. */
typedef struct ag_facing_def {
    uint32_t frames, steps, sprite_frames, starts; /* as in a flipbook */
    /* Its first in `bounds`: the share of its own duration at which each step starts, and then 1. These differ from
     * `starts` where those were moved to meet the clip's events. See eval/pace.h. */
    uint32_t own_starts;
    double length; /* its duration divided by the clip's */
} ag_facing_def;

/* A facing's angle is counted in units of which 2 to this power make a turn, so that whole turns fall away. */
enum { AG_TURN_BITS = 40 };
/* So many of those units outweigh the rounding of an angle, and so decide a tie. */
enum { AG_TURN_ROUNDING = 4 };

/* The frames of a sprite clip. Its steps are the frames in the order in which they are shown, so with `pingPong` there
 * are more steps than frames. */
typedef struct ag_flipbook {
    double per_second; /* 1 / the clip's duration; 0 for a pose */
    double slack;      /* a phase that is this far short of a step's start counts as within the step */
    /* Half the angle between two facings in the units of AG_TURN_BITS, with the rounding that decides a tie. The first
     * is for the first and the third quarter of a turn. */
    uint64_t half_facing[2];
    uint32_t frames, steps, facings; /* counts; all 0 if the clip is no sprite clip */
    uint32_t sprite_frames;          /* its first in `sprite_frames`, which go facing by facing */
    uint32_t starts;                 /* its first in `bounds`: the phase at which each step starts, and then 1 */
    uint32_t limits; /* its first in `bounds`: 0, and the degrees at which each facing ends. AG_NONE if they are even */
    /* Its first in `facings` if they differ in their frames' number or times, and the counts and `starts` above are
     * then the first one's. Otherwise AG_NONE. */
    uint32_t uneven_facings;
    uint32_t after_end;      /* the step that is shown at phase 1 */
    float fade_in, fade_out; /* seconds */
    uint16_t facing_cell;    /* of the variable that holds the angle */
    bool has_paces;          /* some facing has a length other than 1, or `own_starts` that differ */
    bool needs_playback;     /* it fades in or out, a driven node plays it, or its facings are uneven */
} ag_flipbook;

/* Flips a sprite's target about the character's position, along one axis. */
AG_INLINE void ag_flip(bool *is_flipped, float *start, float length) {
    *is_flipped = !*is_flipped;
    *start = 0 - (*start + length);
}

#endif
