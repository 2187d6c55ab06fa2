/* Reads an atlas: the JSON that Aseprite or TexturePacker exports beside a packed image. The loader and the importer
 * both use it. The caller opens and parses the files. Sizes and positions are in pixels, and all pairs are x and y. */
#ifndef AG_ATLAS_ATLAS_H
#define AG_ATLAS_ATLAS_H

#include "base/names.h"
#include "json/json.h"

/* Make this the first member of a struct that holds the caller's own data. It must outlive the atlas. */
typedef struct ag_atlas_file {
    const char *path;      /* the paths that the file holds are joined to this one's folder */
    const cJSON *root;     /* parsed with its repeated keys */
    ag_reporter *reporter; /* gets the file's errors */
} ag_atlas_file;

/* The `path` of an export that stands in a graph. Its own paths lead from the graph's folder. */
#define AG_EMBEDDED_ATLAS_PATH "unnamed"

typedef struct ag_atlas_place {
    ag_atlas_file *file;
    uint32_t offset; /* bytes */
} ag_atlas_place;

typedef struct ag_atlas_frame {
    const char *name;
    const cJSON *item; /* of `frames` */
    ag_atlas_place at;
    uint32_t page, number;     /* the number is its index in the page's `frames` */
    uint32_t sprite, position; /* of Aseprite's timeline, which slices count */
    double corner[2], size[2]; /* as it lies on the image */
    double source_size[2];     /* before it was trimmed */
    double trim[2], pivot[2];  /* from the top left corner of that source */
    double padding[2];         /* on each side, which `size` and `source_size` include */
    double seconds;            /* 0 if the file does not say */
    bool rotated, is_played;
} ag_atlas_frame;

/* A slice's shape, from one position of the timeline until the next key's. It counts from the canvas's corner. */
typedef struct ag_atlas_key {
    double corner[2], size[2], point[2];
    uint32_t position, index; /* the index is its place in the file */
    bool has_point;
} ag_atlas_key;

typedef struct ag_atlas_slice {
    const char *name; /* distinct among the slices of its sprite */
    uint32_t sprite;
    ag_atlas_place at;
    ag_atlas_key *keys; /* by rising position */
    uint32_t key_count;
} ag_atlas_slice;

/* One image. */
typedef struct ag_atlas_page {
    ag_atlas_place at;
    const cJSON *info; /* the object with its `image` and `size`, or NULL */
    const char *image; /* joined to the file's folder, or NULL. Of an absolute path only the file's name counts */
    double size[2];    /* if the file does not say, the least that holds the frames */
    bool has_size;
    bool is_sorted; /* a formatter has sorted the keys, so the frames' order says nothing */
    /* Of ag_atlas_frame *. The exported ones are followed by frames of no size, for where a split layer is empty. */
    ag_array frames;
    uint32_t exported;
    ag_array layers; /* of const char *: the names of its layers from the bottom up, if it is from Aseprite */
    ag_array slices; /* of ag_atlas_slice */
} ag_atlas_page;

/* An animation: a tag of Aseprite's, a list of PixiJS's, or the frames whose names differ only in a number. Its frames
 * are a table, with a row for each position that was exported and a column for each layer of its page. */
typedef struct ag_atlas_tag {
    const char *name;     /* distinct within the atlas */
    const char *exported; /* the name in the file */
    ag_atlas_place at;
    const cJSON *user_data; /* its item of `frameTags`, if that holds more than how to play it; or NULL */
    ag_atlas_frame **frames;
    const uint32_t *positions;     /* of each row, counted from the tag's start, rising */
    const uint32_t *order;         /* the rows, as they are played */
    uint32_t rows, layers, length; /* the length is that of `order` */
    bool plays_once;
    bool is_ping_pong; /* the order lacks the way back */
} ag_atlas_tag;

/* Something that was left out or assumed. */
typedef struct ag_atlas_warning {
    ag_code code;
    ag_atlas_place at;
    const char *kind; /* the same text for all warnings that differ only in their names and numbers */
    const char *message;
} ag_atlas_warning;

/* Start with the first three fields, and the rest zeroed. */
typedef struct ag_atlas {
    ag_memory *memory;
    /* Opens another file of a multi-pack, which `at` names. Returns NULL after it has reported an error. */
    ag_atlas_file *(*open_file)(ag_atlas_place at, const char *path);
    uint64_t *steps;   /* counts the work, which has one limit for all atlases that share the count */
    ag_array pages;    /* of ag_atlas_page * */
    ag_array tags;     /* of ag_atlas_tag */
    ag_array warnings; /* of ag_atlas_warning */
    ag_names names;    /* see reader.h */
    ag_arena arena;
    bool failed;
} ag_atlas;

bool ag_is_atlas(const cJSON *root);
/* Whether the file's animations are Aseprite's. If not, they may run on over the other files of the atlas. */
bool ag_is_from_aseprite(const cJSON *root);

/* Reads the files, and those that they name. Returns false after an error, or if memory ran out. Either way, free the
 * atlas afterwards. */
bool ag_read_atlas(ag_atlas *atlas, ag_atlas_file *const *files, uint32_t count);
void ag_free_atlas(ag_atlas *atlas);

static inline ag_atlas_page *ag_page_at(const ag_atlas *atlas, uint32_t index) {
    return AG_ITEMS(atlas->pages, ag_atlas_page *)[index];
}
static inline ag_atlas_frame *ag_frame_at(const ag_atlas_page *page, uint32_t number) {
    return AG_ITEMS(page->frames, ag_atlas_frame *)[number];
}
/* The frame that a layer of a tag shows at an index of its order. */
static inline const ag_atlas_frame *ag_tag_frame(const ag_atlas_tag *tag, uint32_t index, uint32_t layer) {
    return tag->frames[(size_t)tag->order[index] * tag->layers + layer];
}

/* Returns NULL if there is none of that name. */
const ag_atlas_tag *ag_find_atlas_tag(const ag_atlas *atlas, const char *name);
/* The name of an animation that has none: the file's, without ".json" or ".aseprite.json". */
const char *ag_default_tag_name(ag_atlas *atlas, const ag_atlas_file *file);
/* Returns NULL if the slice has no area on the frame. */
const ag_atlas_key *ag_key_on_frame(const ag_atlas_slice *slice, const ag_atlas_frame *frame);
/* The seconds that a frame lasts if neither the atlas nor the graph says. */
#define AG_DEFAULT_FRAME_SECONDS 0.1

#endif
