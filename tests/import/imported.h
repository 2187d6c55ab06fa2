/* Imports texts from memory, and plays the graph that they give. Suites that use it have `.fini = forget`. */
#ifndef TESTS_IMPORT_IMPORTED_H
#define TESTS_IMPORT_IMPORTED_H

#include "import/formats/import.h"
#include "support/character_assert.h"
#include "support/report_assert.h"

#include <animgraph/sprite.h>
#include <string.h>

typedef struct file {
    const char *path, *bytes;
    size_t size; /* 0 for text */
} file;

/* What the next import is given, and the files that it finds. Each test has a process of its own. */
extern import_options options;
void add_to_disk(file it);
void add_png(const char *path, uint8_t width, uint8_t height);

/* Starts `hero` in the first graph, if there is one and it names no model. The graph must load, and unless it is a
 * state machine it must load with no warning. */
const import_result *import_files(const file *files, size_t count);
#define import_all(...) import_files((file[]){__VA_ARGS__}, sizeof((file[]){__VA_ARGS__}) / sizeof(file))
#define import_text(text) import_all({.path = "art/hero.txt", .bytes = (text)})
#define named(name, text) \
    { .path = (name), .bytes = (text) }
void forget(void);

/* The first graph as JSON without spaces, with ' for ". */
const char *written(void);
/* The diagnostics of all files. */
const char *reported(void);
#define assert_written(part) cr_assert(strstr(written(), part), "%s", written())
#define assert_not_written(part) cr_assert(!strstr(written(), part), "%s", written())
#define assert_reported(part) cr_assert(strstr(reported(), part), "%s", reported())
#define assert_silent() cr_assert_str_eq(reported(), "")

/* What is drawn this long after the node is played. */
ag_sprite sprite_at(const char *node, double facing, double seconds);
/* The frames at 0, `step`, 2 `step` and so on, as in "0 1 2". Where the image changes, "NAME:" comes first. */
const char *frames_shown(const char *node, double facing, double step, unsigned count);
#define assert_frames(node, facing, step, expected) \
    cr_assert_str_eq(frames_shown(node, facing, step, count_words(expected)), expected)
unsigned count_words(const char *text);
const char *rect_text(ag_rect rect);
#define assert_rect(rect, expected) cr_assert_str_eq(rect_text(rect), expected)

/* Imports each text, in which `^` marks the places. It must give a graph unless one of the codes is an error. */
void expect_import_mistakes(const mistake *mistakes, size_t count);

#endif
