/* Notices when a file that a load has read is saved again. */
#ifndef SKINNED_GAME_WATCH_H
#define SKINNED_GAME_WATCH_H

#include <animgraph/animgraph.h>

typedef struct watched_file {
    char *path;
    uint64_t stamp;
} watched_file;

typedef struct watch {
    watched_file *files;
    size_t count;
} watch;

/* Adds the files that a load has read, or tried to. */
void watch_add(watch *watcher, const ag_report *report);
/* Whether any has changed since the last call. */
bool watch_has_news(watch *watcher);
void watch_free(watch *watcher);

#endif
