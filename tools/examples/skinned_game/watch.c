/* Watches files by asking after them, which works on every system and with every editor. */
#include "watch.h"

#include <SDL2/SDL.h>
#include <stdio.h>
#include <sys/stat.h>

/* A file's time may count only whole seconds, so the start of its contents is part of the stamp. */
static uint64_t stamp_of(const char *path) {
    struct stat status;
    FILE *file = stat(path, &status) == 0 ? fopen(path, "rb") : NULL;
    if (!file) return 0;
    uint64_t stamp = (uint64_t)status.st_mtime << 32 ^ (uint64_t)status.st_size;
    unsigned char start[1 << 16];
    const size_t size = fread(start, 1, sizeof start, file);
    for (size_t i = 0; i < size; i++) stamp = stamp * 31 + start[i];
    fclose(file);
    return stamp;
}

/* A file that is known keeps its stamp, so a save during the load is not missed. */
static void add_file(watch *watcher, const char *path) {
    for (size_t i = 0; i < watcher->count; i++)
        if (!SDL_strcmp(watcher->files[i].path, path)) return;
    watched_file *files = SDL_realloc(watcher->files, (watcher->count + 1) * sizeof *files);
    if (!files) return;
    watcher->files = files;
    files[watcher->count] = (watched_file){SDL_strdup(path), stamp_of(path)};
    if (files[watcher->count].path) watcher->count++;
}

void watch_add(watch *watcher, const ag_report *report) {
    size_t count;
    const char *const *paths = ag_report_files(report, &count);
    for (size_t i = 0; i < count; i++) add_file(watcher, paths[i]);
}

bool watch_has_news(watch *watcher) {
    bool has_news = false;
    for (size_t i = 0; i < watcher->count; i++) {
        const uint64_t stamp = stamp_of(watcher->files[i].path);
        has_news |= stamp != watcher->files[i].stamp;
        watcher->files[i].stamp = stamp;
    }
    return has_news;
}

void watch_free(watch *watcher) {
    for (size_t i = 0; i < watcher->count; i++) SDL_free(watcher->files[i].path);
    SDL_free(watcher->files);
}
