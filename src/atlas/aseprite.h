/* Finds the animations of an Aseprite export. Tags and slices count the frames of a sprite's timeline. But an export
 * may leave frames out, repeat them for each tag or layer, and pack several sprites, so only a frame's name tells where
 * on a timeline it was. */
#ifndef AG_ATLAS_ASEPRITE_H
#define AG_ATLAS_ASEPRITE_H

#include "atlas/reader.h"

typedef struct aseprite_tag {
    const cJSON *item; /* NULL for a tag that stands for a whole sprite */
    const char *name;
    ag_atlas_place at;
    uint32_t from, to; /* on the timeline, both included */
    uint32_t passes;   /* its `repeat`; 0 for a loop */
    bool is_reversed, is_ping_pong;
    struct aseprite_tag *next_same_name; /* the next tag with this name, or NULL */
    uint32_t sprite;                     /* AG_NONE if that is unknown */
    bool has_own_cels;                   /* some frames are named after it */
    bool has_last_cel;                   /* its last frame is named after it */
} aseprite_tag;

static inline uint32_t tag_length(const aseprite_tag *tag) { return tag->to - tag->from + 1; }
static inline bool tag_holds(const aseprite_tag *tag, uint32_t position) {
    return tag->from <= position && position <= tag->to;
}

/* The parts of a frame's name, as in "title (layer) #tag number.aseprite". */
typedef struct frame_label {
    const char *title;  /* what is left without the other parts */
    const char *layer;  /* "" if it names none */
    aseprite_tag *tag;  /* the first of that name, or NULL */
    uint32_t number;    /* AG_NONE if it has none */
    bool has_extension; /* it ends in .aseprite or .ase */
    bool is_default;    /* it ends as Aseprite's default names do, whose numbers count from 0 */
} frame_label;

/* An exported image: one frame of one layer, or of all layers merged. */
typedef struct aseprite_cel {
    ag_atlas_frame *frame;
    frame_label label;
    uint32_t sprite, layer;  /* each counts from 0 */
    uint32_t position;       /* on its sprite's timeline */
    const aseprite_tag *tag; /* the one that it is named after, or NULL */
} aseprite_cel;

/* All that is known of one export, which may hold the timelines of several sprites. */
typedef struct aseprite_timeline {
    ag_atlas *atlas;
    ag_atlas_page *page;
    const char *version; /* of Aseprite, or "" */
    aseprite_tag *tags;
    aseprite_cel *cels; /* one for each of the page's frames, in the same order */
    uint32_t tag_count, cel_count, sprite_count;
    bool has_overlap;                 /* two cels have the same sprite, layer and position, as when tags are split */
    const aseprite_cel **by_position; /* all cels, sorted by sprite and then by position */
} aseprite_timeline;

/* tags.c */
bool ag_read_tags(aseprite_timeline *timeline);
/* A sprite's tags are listed by their first frames, the longer first. Two that break this order are of two sprites. */
bool ag_starts_new_sprite(const aseprite_tag *previous, const aseprite_tag *next);
bool ag_tags_are_in_one_order(const aseprite_timeline *timeline);

typedef struct frame_order {
    ag_array order;    /* of uint32_t: indices of `positions` */
    bool is_ping_pong; /* the order lacks the way back, which the clip adds */
} frame_order;
/* Returns the order in which a tag plays. `positions` are those of its frames that the export has, rising.
 * The caller frees the order. */
frame_order ag_play_tag(const aseprite_timeline *timeline, const aseprite_tag *played, const uint32_t *positions,
                        uint32_t count);

/* names.c. Gives each cel its label and its layer. Without `finds_tags`, a tag's name stays part of the title. */
bool ag_label_cels(aseprite_timeline *timeline, bool finds_tags);

/* timeline.c. Gives each cel its sprite, layer and position, and each tag its sprite. */
bool ag_place_cels(aseprite_timeline *timeline);

/* slices.c. Sets the frames' pivots, and adds the page's slices. */
void ag_read_slices(const aseprite_timeline *timeline);

#endif
