/* Atlases in memory, for graphs to name. Suites that use it have `.fini = stop`. */
#ifndef TESTS_SPRITE_ATLAS_FILES_H
#define TESTS_SPRITE_ATLAS_FILES_H

#include "sprite_assert.h"
#include "support/report_assert.h"

/* Adds a file, or replaces the one with that path. The text must outlive its use. */
void add_file(const char *path, const char *text);
/* Adds an export from Aseprite. `tags` is as in "idle: 100 200; die!: 50", with each frame's milliseconds, where '!'
 * plays once and '~' is a ping-pong. The frames are 8 by 6 pixels, and lie in one row. `meta` has further keys. */
void add_export(const char *path, const char *tags, const char *meta);

/* Options that load a graph as "graphs/hero.json", with only these files. */
ag_load_options with_files(void);
/* The graph must have no warning. */
void start_on_files(const char *graph);
void expect_mistakes_on_files(const mistake *mistakes, size_t count);

const char *rect_text(ag_rect rect);
#define assert_rect(rect, expected) cr_assert_str_eq(rect_text(rect), expected)

#endif
