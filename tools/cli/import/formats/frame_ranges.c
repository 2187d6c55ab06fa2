/* Frames and facings, as short as the format can say them. */
#include "sprite_graph.h"

static int64_t distance(sprite_frame from, sprite_frame to) { return (int64_t)to.number - from.number; }

/* How many frames, from the first, go in equal steps over one sheet. */
static uint32_t run_length(const sprite_frame *frames, uint32_t length) {
    if (length < 2 || !distance(frames[0], frames[1])) return 1;
    uint32_t run = 1;
    while (run < length && frames[run].sheet == frames[0].sheet &&
           distance(frames[run - 1], frames[run]) == distance(frames[0], frames[1]))
        run++;
    return run;
}

static cJSON *new_range(import_job *job, const sprite_frame *frames, uint32_t length, const cJSON *usual_sheet) {
    cJSON *range = new_object(job);
    if (frames->sheet != usual_sheet) put(job, range, "sheet", new_text(job, frames->sheet->string));
    if (frames->number) put_number(job, range, "start", frames->number);
    put_number(job, range, "length", length);
    if (length > 1 && distance(frames[0], frames[1]) != 1)
        put_number(job, range, "step", (double)distance(frames[0], frames[1]));
    return range;
}

/* Among other frames, a short run reads better as numbers. */
static bool is_worth_a_range(const sprite_frame *frames, uint32_t run, uint32_t whole) {
    return run >= 5 || (run == whole && run > 1 && (run > 2 || distance(frames[0], frames[1]) == 1));
}

static cJSON *new_frames(import_job *job, const sprite_frame *frames, uint32_t length, const cJSON *usual_sheet) {
    cJSON *list = new_list(job);
    for (uint32_t at = 0, run; at < length; at += run) {
        run = run_length(frames + at, length - at);
        const bool as_range = frames[at].sheet != usual_sheet || is_worth_a_range(frames + at, run, length);
        if (!as_range) run = 1;
        cJSON *item = as_range ? new_range(job, frames + at, run, usual_sheet) : new_number(job, frames[at].number);
        if (run == length) return item;
        put(job, list, NULL, item);
    }
    return list;
}

void put_frames(flipbook *book, cJSON *clip, const sprite_frame *frames, uint32_t length) {
    if (frames->sheet) put(book->job, clip, "sheet", new_text(book->job, frames->sheet->string));
    put(book->job, clip, "frames", new_frames(book->job, frames, length, frames->sheet));
}

/* The stride by which every facing follows from the first, or 0 if there is none. */
static int64_t stride_of(const sprite_frame *frames, uint32_t length, uint32_t facings, bool clockwise) {
    const int64_t stride = distance(frames[0], frames[(size_t)(clockwise ? facings - 1 : 1) * length]);
    for (uint32_t facing = 1; facing < facings; facing++)
        for (uint32_t i = 0; i < length; i++) {
            const sprite_frame it = frames[(size_t)facing * length + i];
            const int64_t strides = clockwise ? facings - facing : facing;
            if (it.sheet != frames[i].sheet || distance(frames[i], it) != stride * strides) return 0;
        }
    return stride > 0 ? stride : 0;
}

static cJSON *new_facing_list(import_job *job, const sprite_frame *frames, uint32_t length, uint32_t facings) {
    cJSON *list = new_list(job);
    put(job, list, NULL, new_object(job));
    for (size_t facing = 1; facing < facings; facing++)
        put(job, put(job, list, NULL, new_object(job)), "frames",
            new_frames(job, frames + facing * length, length, frames->sheet));
    return list;
}

void put_facings(flipbook *book, cJSON *clip, const sprite_frame *frames, uint32_t length, uint32_t facings) {
    if (facings < 2) return;
    import_job *job = book->job;
    const bool clockwise = !stride_of(frames, length, facings, false);
    const int64_t stride = stride_of(frames, length, facings, clockwise);
    if (stride)
        put_number(job, clip, "facings", clockwise ? -(double)facings : facings);
    else
        put(job, clip, "facings", new_facing_list(job, frames, length, facings));
    if (stride && stride != length) put_number(job, clip, "stride", (double)stride);
    put(job, clip, "facing", new_text(job, "facing"));
    book->has_facings = true;
}
