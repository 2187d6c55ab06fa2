/* Builds glTF files in memory, and loads them through a file system of its own. Suites have `.fini = forget_model`.
 * The JSON is relaxed, as the reader allows, to spare the backslashes. */
#ifndef TESTS_GLTF_FIXTURE_H
#define TESTS_GLTF_FIXTURE_H

#include "support/allocator.h"
#include "support/report_assert.h"

#include <animgraph/pose.h>
#include <criterion/criterion.h>
#include <string.h>

typedef struct loaded_model {
    ag_model *model;
    ag_report *report;
    ledger memory;
    uint32_t max_megabytes;
    ag_meshopt_decoder meshopt;
    buffer opened; /* the paths that were asked for, each followed by a space */
    int open_files;
} loaded_model;

extern loaded_model loaded;

void put_file(const char *path, const void *bytes, size_t size);
ag_model_options fixture_options(void);
/* These replace the last model, and return whether there is a new one. The file counts as "art/model.gltf". */
bool load_bytes(const void *bytes, size_t size);
bool load_text(const char *json);
void forget_model(void);

/* Both add to the buffer of the file that is being built. Indices count from 0 in the order of the calls. */
unsigned add_view(const void *bytes, size_t size, unsigned stride);
void add_accessor(const char *format, ...) AG_PRINTF(1, 2);
/* A view and an accessor. */
void add_floats(const char *type, size_t width, const float *numbers, size_t count);
#define FLOATS(...) (const float[]){__VA_ARGS__}, COUNT(((const float[]){__VA_ARGS__}))
#define SCALARS(...) add_floats("SCALAR", 1, FLOATS(__VA_ARGS__))
#define VECTORS(width, ...) add_floats("VEC" #width, width, FLOATS(__VA_ARGS__))

/* `members` are the root's others. Without a URI the buffer is left for a .glb. */
buffer built_json(const char *members, const char *uri);
buffer built_glb(const char *members);
const buffer *built_data(void);
buffer glb_of(const buffer *json, const buffer *binary);
/* Loads it as a .glb, which must give a model and an empty report. */
void load_built(const char *members);

/* One animation, of one channel, whose keys are the accessors 0 and 1. */
#define ANIMATION(target, more) \
    "animations: [{channels: [{sampler: 0, target: " target "}], samplers: [{input: 0, output: 1, " more "}]}]"
#define POINTER(text) "{path: 'pointer', extensions: {KHR_animation_pointer: {pointer: '" text "'}}}"

ag_joint_info joint_info(ag_joint joint);
ag_curve_info curve_info(const char *name);
ag_transform joint_at(ag_joint joint, float time);
void expect_floats(const float *found, const float *wanted, size_t count);
void expect_curve(const char *name, float time, const float *wanted, size_t count);
/* There is no model, and one error. */
void expect_refusal(const char *code, const char *says);

#endif
