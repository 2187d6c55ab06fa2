#include "load/units.h"

#include "base/maths.h"

/* From these on, a number is taken for a mistake. Each is the least that is usual in the wrong unit: one update is 16
 * milliseconds, an input buffer 50, a wait 1,000, a fade 5 per cent, and the middle of a tiny frame 4 pixels. */
#define LONG_FRAME_SECONDS 16.0
#define LONG_FADE_SECONDS 16.0
#define LONG_LIFETIME_SECONDS 50.0
#define LONG_WAIT_SECONDS 1000.0
#define LONG_FADE_CYCLES 5.0
#define FAR_PIVOT 4.0

#define LARGE_IN_ANY_UNIT 1e6

enum { MILLISECONDS_PER_SECOND = 1000, PER_CENT = 100, SHOWN_DIGITS = 6 };

static ag_number_text shown(double number) { return ag_format_digits(number, SHOWN_DIGITS); }

/* A number that is large in any unit is some other mistake, or stands for "never". */
static bool is_suspect(const ag_loader *loader, double number, double limit) {
    return !loader->options->skip_checks && number >= limit && number < LARGE_IN_ANY_UNIT;
}

/* The member, or the first of its items, that is suspect; or NULL. */
static const cJSON *find_large(const ag_loader *loader, const cJSON *member, double limit) {
    for (const cJSON *item = ag_first_of(member); item; item = ag_next_of(member, item))
        if (cJSON_IsNumber(item) && is_suspect(loader, item->valuedouble, limit)) return item;
    return NULL;
}

static void check_seconds(ag_loader *loader, const cJSON *member, double limit, const char *what) {
    const cJSON *large = find_large(loader, member, limit);
    if (!large) return;
    const double seconds = large->valuedouble;
    ag_diagnose_at(loader, AG_CODE_WRONG_UNIT, large, "'%s' is in seconds, so this is %s of %s s: for %s ms, write %s",
                   member->string, what, shown(seconds).text, shown(seconds).text,
                   shown(seconds / MILLISECONDS_PER_SECOND).text);
}

void ag_check_frame_time(ag_loader *loader, const cJSON *member) {
    check_seconds(loader, member, LONG_FRAME_SECONDS, "a frame");
}

void ag_check_flipbook_units(ag_loader *loader, const ag_fields *fields, uint32_t steps) {
    ag_check_frame_time(loader, fields->values[AG_CLIP_FRAME_DURATION]);
    check_seconds(loader, fields->values[AG_CLIP_FADE_IN], LONG_FADE_SECONDS, "a fade");
    check_seconds(loader, fields->values[AG_CLIP_FADE_OUT], LONG_FADE_SECONDS, "a fade");
    /* A single frame is a still picture, which may be shown for any time. */
    if (steps > 1) check_seconds(loader, fields->values[AG_CLIP_DURATION], LONG_FRAME_SECONDS * steps, "a flipbook");
}

void ag_check_lifetime(ag_loader *loader, const cJSON *member) {
    check_seconds(loader, member, LONG_LIFETIME_SECONDS, "a wait");
}

static void check_relative_fade(ag_loader *loader, const cJSON *member) {
    if (!find_large(loader, member, LONG_FADE_CYCLES)) return;
    const double cycles = member->valuedouble;
    ag_diagnose_at(loader, AG_CODE_WRONG_UNIT, member,
                   "with 'relativeDuration', this is a fade of %s cycles: for %s%% of one, write %s",
                   shown(cycles).text, shown(cycles).text, shown(cycles / PER_CENT).text);
}

void ag_check_transition_units(ag_loader *loader, const ag_fields *fields) {
    const cJSON *const *values = fields->values;
    check_seconds(loader, values[AG_TRANSITION_AFTER], LONG_WAIT_SECONDS, "a wait");
    if (cJSON_IsTrue(values[AG_TRANSITION_RELATIVE]))
        check_relative_fade(loader, values[AG_TRANSITION_DURATION]);
    else
        check_seconds(loader, values[AG_TRANSITION_DURATION], LONG_FADE_SECONDS, "a fade");
}

void ag_check_pivot(ag_loader *loader, const cJSON *member, const double pivot[2], const double frame_size[2]) {
    const double furthest = ag_max(fabs(pivot[0]), fabs(pivot[1]));
    if (!member || !is_suspect(loader, furthest, FAR_PIVOT)) return;
    ag_text cure = {loader->memory, {0}};
    if (frame_size[0] > 0 && frame_size[1] > 0)
        ag_text_printf(&cure, "write [%s, %s]", shown(pivot[0] / frame_size[0]).text,
                       shown(pivot[1] / frame_size[1]).text);
    else
        ag_text_add(&cure, "divide them by the frame's size");
    ag_diagnose_at(loader, AG_CODE_WRONG_UNIT, member,
                   "'pivot' is in fractions of a frame, so this lies %s frames away: if these are pixels, %s",
                   shown(furthest).text, ag_text_string(&cure));
    ag_text_free(&cure);
}
