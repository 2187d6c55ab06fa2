/* From INI files to one graph, with a clip named after each. */
#include "ini.h"

#include "import/formats/formats.h"
#include "import/formats/images.h"
#include "import/formats/sprite_graph.h"

#include <math.h>

typedef struct builder {
    flipbook book;
    ag_names cuts;   /* an image and a frame size, to its place in `sheets` */
    ag_array sheets; /* of cJSON * */
} builder;

/* Files that cut one image alike share a sheet. */
static const cJSON *sheet_of(builder *it, const image *picture, const double frame_size[2]) {
    import_job *job = it->book.job;
    const char *cut = job_printf(job, "%.0f %.0f %s", frame_size[0], frame_size[1], picture->path);
    const uint32_t index = ag_names_intern(&job->memory, &it->cuts, 0, cut, it->sheets.count);
    if (index < it->sheets.count) return AG_ITEMS(it->sheets, cJSON *)[index];
    cJSON *sheet = JOB_PUSH(job, &it->sheets, cJSON *) = add_sheet(&it->book, stem_of(job, picture->path));
    put_image(&it->book, sheet, picture->path);
    if (picture->size[0]) put(job, sheet, "size", new_pair(job, picture->size[0], picture->size[1]));
    put(job, picture->size[0] ? sheet : part_of(job, sheet, "meta"), "frameSize",
        new_pair(job, frame_size[0], frame_size[1]));
    return sheet;
}

/* How many frames the image holds: all that are wanted if it does not tell, and 0 after an error. */
static uint32_t frames_on(import_job *job, const ini_animation *animation, const image *picture) {
    const double *frame_size = &animation->numbers[INI_FRAME_WIDTH], wanted = animation->numbers[INI_FRAMES];
    if (!picture->size[0]) {
        leave_out(job, animation->places[INI_FILE], NULL,
                  "'%s' %s, so the frames have numbers but no place on it; pass its size as '--sheet-size WxH'",
                  animation->image,
                  picture->is_lfs_pointer ? "is a Git LFS pointer"
                  : picture->exists       ? "is no PNG"
                                          : "is missing");
        return (uint32_t)wanted;
    }
    const double room = floor(picture->size[0] / frame_size[0]) * floor(picture->size[1] / frame_size[1]);
    if (room == 0)
        refuse(job, AG_CODE_OUT_OF_RANGE,
               animation->places[frame_size[0] > picture->size[0] ? INI_FRAME_WIDTH : INI_FRAME_HEIGHT],
               "a frame of %.0fx%.0f does not fit on an image of %ux%u", frame_size[0], frame_size[1],
               (unsigned)picture->size[0], (unsigned)picture->size[1]);
    else if (room < wanted)
        adjust(job, animation->places[INI_FRAMES], NULL,
               "an image of %ux%u holds %.0f of these %.0f frames, so the rest wrap round to its first",
               (unsigned)picture->size[0], (unsigned)picture->size[1], room, wanted);
    return (uint32_t)fmin(room, wanted);
}

static void add_animation(builder *it, import_source *source, const ini_animation *animation) {
    import_job *job = it->book.job;
    const double *numbers = animation->numbers;
    const image picture = find_image(job, animation->places[INI_FILE], animation->image);
    const uint32_t length = (uint32_t)numbers[INI_FRAMES], room = frames_on(job, animation, &picture);
    if (!room || !job_spend(job, animation->places[INI_FRAMES], length)) return;
    const cJSON *sheet = sheet_of(it, &picture, &numbers[INI_FRAME_WIDTH]);
    sprite_frame *frames = JOB_NEW(job, sprite_frame, length);
    for (uint32_t i = 0; i < length; i++) frames[i] = (sprite_frame){sheet, i % room};
    cJSON *clip = add_clip(&it->book, stem_of(job, source->path), whole_of(source));
    put_frames(&it->book, clip, frames, length);
    put_number(job, clip, "duration", numbers[INI_DURATION]);
    if (numbers[INI_LOOP] == 0) put(job, clip, "loop", new_bool(job, false));
    if (numbers[INI_TRANSITION_IN] > 0) put_number(job, clip, "fadeIn", numbers[INI_TRANSITION_IN]);
    if (numbers[INI_TRANSITION_OUT] > 0) put_number(job, clip, "fadeOut", numbers[INI_TRANSITION_OUT]);
    if (animation->others->child) put(job, clip, "meta", animation->others);
}

static void read_files(import_job *job) {
    builder it = {.book = start_flipbook(job)};
    for (uint32_t i = 0; i < job->sources.count; i++) {
        ini_animation animation;
        if (parse_ini(job, job_source(job, i), &animation)) add_animation(&it, job_source(job, i), &animation);
    }
    finish_flipbook(&it.book, stem_of(job, job_source(job, 0)->path));
}

const import_format ini_format = {
    .name = "an [Animation] INI file",
    .recognise = looks_like_ini,
    .read = read_files,
    .uses = USES_SHEET_SIZE,
};
