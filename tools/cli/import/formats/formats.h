/* The foreign formats. formats.c has their table, and each is described in the file or folder of its name. */
#ifndef IMPORT_FORMATS_H
#define IMPORT_FORMATS_H

#include "job.h"

/* The options that only some formats have a use for. */
enum {
    USES_SHEET_SIZE = 1 << 0,
    USES_FPS = 1 << 1,
    USES_UNIT = 1 << 2,
    USES_TILESET = 1 << 3,
    USES_FRAME_COUNT = 1 << 4,
    USES_ERA = 1 << 5,
    USES_PROJECT = 1 << 6,
};

typedef struct import_format {
    const char *name; /* as in "this is ..." */
    bool (*recognise)(const import_source *source);
    /* Whether a file that says too little to be recognised will do beside one that does. May be NULL. */
    bool (*may_join)(const import_source *source);
    /* Reads all of the job's sources, and adds its graphs to the result. */
    void (*read)(import_job *job);
    unsigned uses;
} import_format;

extern const import_format gltf_format, atlas_format, ini_format, openra_format, unity_format, cocos_format;

bool starts_like_unity(const char *bytes, size_t size);
bool starts_like_cocos(const char *bytes, size_t size);

/* Loads it, since its bytes are too many to keep. */
void take_model(import_job *job, import_source *source, const char *bytes, size_t size);

/* As import_add, for a file that an input names. */
void add_source(import_job *job, const char *path, const char *bytes, size_t size);
/* Reports it, and returns false, if the source is not in this format. */
bool check_format(import_job *job, import_source *source, const import_format *format);

#endif
