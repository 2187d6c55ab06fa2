/* The interface of an importer. formats.c lists them all, and each is in the file or folder of its name. */
#ifndef IMPORT_FORMATS_H
#define IMPORT_FORMATS_H

#include "job.h"

/* The options that only some formats use. The others warn that the option has no effect. */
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
    /* Whether to accept a file that `recognise` does not, if another input is in this format. May be NULL. */
    bool (*may_join)(const import_source *source);
    /* Reads all of the job's sources, and adds its graphs to the result. */
    void (*read)(import_job *job);
    unsigned uses; /* a sum of USES_ flags */
} import_format;

extern const import_format gltf_format, atlas_format, ini_format, openra_format, unity_format, cocos_format;

bool starts_like_unity(const char *bytes, size_t size);

/* Loads a glTF model as soon as it is added, since its file may be too large to copy. */
void add_model(import_source *source, const char *bytes, size_t size);

/* Like import_add, for a file that an input names. Returns its source. */
import_source *add_source(import_job *job, const char *path, const char *bytes, size_t size);
/* Reads the file and adds it. Returns NULL if it cannot be read. */
import_source *add_named_file(import_job *job, const char *path);

#endif
