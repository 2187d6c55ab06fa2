/* Writes the sheet of a page: its image, and either a grid or a rect for each frame. */
#include "atlas.h"

#include <math.h>

static bool same_pair(const double a[2], const double b[2]) { return a[0] == b[0] && a[1] == b[1]; }

static bool is_resized(const atlas_frame *frame) {
    return !same_pair(frame->source_size, (double[]){frame->size[frame->rotated], frame->size[!frame->rotated]});
}

static bool is_plain(const atlas_frame *frame, const double pivot[2]) {
    return !frame->rotated && !is_resized(frame) && is_zero(frame->trim) && same_pair(frame->pivot, pivot);
}

typedef struct sheet_grid {
    uint32_t columns, rows;
    double spacing[2];
} sheet_grid;

static bool find_grid(const atlas_page *page, sheet_grid *grid) {
    const atlas_frame *first = page->frames;
    *grid = (sheet_grid){.columns = 1};
    while (grid->columns < page->count && first[grid->columns].corner[1] == first->corner[1]) grid->columns++;
    grid->rows = (page->count - 1) / grid->columns + 1;
    if (grid->columns > 1) grid->spacing[0] = first[1].corner[0] - first->corner[0] - first->size[0];
    if (grid->rows > 1) grid->spacing[1] = first[grid->columns].corner[1] - first->corner[1] - first->size[1];
    for (uint32_t i = 0; i < page->count; i++) {
        const uint32_t column = i % grid->columns, row = i / grid->columns;
        const double corner[] = {first->corner[0] + column * (first->size[0] + grid->spacing[0]),
                                 first->corner[1] + row * (first->size[1] + grid->spacing[1])};
        if (!is_plain(&first[i], first->pivot) || !same_pair(first[i].size, first->size) ||
            !same_pair(first[i].corner, corner))
            return false;
    }
    return grid->spacing[0] >= 0 && grid->spacing[1] >= 0 && first->size[0] > 0 && first->size[1] > 0;
}

static void put_gap(cJSON *sheet, const char *key, const double gap[2]) {
    if (gap[0] != gap[1])
        put_pair(sheet, key, gap);
    else if (gap[0] != 0)
        put_number(sheet, key, gap[0]);
}

static void put_grid(const atlas_page *page, const sheet_grid *grid, const double size[2]) {
    const atlas_frame *first = page->frames;
    const double counts[] = {grid->columns, grid->rows};
    double filled[2];
    for (unsigned axis = 0; axis < 2; axis++)
        filled[axis] =
            2 * first->corner[axis] + counts[axis] * (first->size[axis] + grid->spacing[axis]) - grid->spacing[axis];
    put_pair(page->sheet, "grid", counts);
    if (!same_pair(filled, size)) put_pair(page->sheet, "frameSize", first->size);
    put_gap(page->sheet, "margin", first->corner);
    put_gap(page->sheet, "spacing", grid->spacing);
}

static void put_rect(cJSON *rects, const atlas_frame *frame, const double pivot[2]) {
    cJSON *item = is_plain(frame, pivot) ? NULL : put_object(rects, NULL);
    cJSON *rect = item ? put_list(item, "rect") : put_list(rects, NULL);
    const double numbers[] = {frame->corner[0], frame->corner[1], frame->size[0], frame->size[1]};
    for (size_t i = 0; i < AG_COUNT(numbers); i++) put_number(rect, NULL, numbers[i]);
    if (frame->rotated) put_bool(item, "rotated", true);
    if (is_resized(frame)) put_pair(item, "sourceSize", frame->source_size);
    if (!is_zero(frame->trim)) put_pair(item, "trim", frame->trim);
    if (!same_pair(frame->pivot, pivot)) put_pair(item, "pivot", frame->pivot);
}

static place place_of_page(const atlas_page *page) {
    return page->info ? place_of(page->source, page->info) : (place){page->source, 0};
}

static sheet_image image_of(import_job *job, const atlas_page *page) {
    const cJSON *name = typed_member(page->source, page->info, "image", AG_JSON_TEXT);
    if (name && *name->valuestring) return find_image(job, place_of(page->source, name), name->valuestring);
    const char *likely = job_printf(job, "%s.png", stem_of(job, page->source->path));
    sheet_image image = look_at_image(job, path_in(job, page->source, likely));
    if (image.exists)
        warn_changed(place_of_page(page), NULL, "no 'image' is named, so the graph takes '%s' beside this file",
                     likely);
    else
        warn_lost(place_of_page(page), NULL, "no 'image' is named, so the sheet has none; add it in the graph");
    if (!image.exists) image.path = NULL;
    return image;
}

static void find_size(const atlas_page *page, const sheet_image *file, double size[2]) {
    if (read_letters(page->source, page->info, "size", "wh", AG_COUNTING, size) && size[0] > 0 && size[1] > 0) return;
    for (unsigned axis = 0; axis < 2; axis++) {
        size[axis] = fmax(file->size[axis], 1);
        for (uint32_t i = 0; i < page->count && !file->size[axis]; i++)
            size[axis] = fmax(size[axis], page->frames[i].corner[axis] + page->frames[i].size[axis]);
    }
    if (!file->size[0])
        warn_changed(
            place_of_page(page), NULL,
            "the image's size is unknown, so it is taken as %.0fx%.0f, which the frames fill; pass '--sheet-size "
            "WxH' if it is larger",
            size[0], size[1]);
}

static void check_fit(const atlas_frame *frame, const double size[2]) {
    const double right = frame->corner[0] + frame->size[0], bottom = frame->corner[1] + frame->size[1];
    if (right > size[0] || bottom > size[1])
        refuse(AG_CODE_OUT_OF_RANGE, frame->at, "this frame reaches to (%.0f, %.0f), but the image is %.0fx%.0f", right,
               bottom, size[0], size[1]);
}

void fill_sheet(sprite_graph *graph, const atlas_page *page) {
    import_job *job = graph->job;
    const sheet_image file = image_of(job, page);
    const double *pivot = page->frames->pivot;
    double size[2];
    find_size(page, &file, size);
    for (uint32_t i = 0; i < page->count; i++) check_fit(&page->frames[i], size);
    if (file.path) put_image(graph, page->sheet, file.path);
    put_pair(page->sheet, "size", size);
    sheet_grid cells;
    const bool is_grid = find_grid(page, &cells);
    if (is_grid) put_grid(page, &cells, size);
    if (!same_pair(pivot, (double[]){DEFAULT_PIVOT, DEFAULT_PIVOT})) put_pair(page->sheet, "pivot", pivot);
    cJSON *rects = is_grid ? NULL : put_list(page->sheet, "rects");
    for (uint32_t i = 0; i < page->count && rects; i++) put_rect(rects, &page->frames[i], pivot);
    put_if_filled(page->sheet, "meta", new_copy(job, page->meta));
}
