#include "compare/inspector.h"

#include "base/maths.h"

bool ag_note_difference(ag_inspector *work, ag_visibility visibility, double size) {
    if (visibility >= work->found.visibility) return false;
    work->found = (ag_difference){visibility, size, work->layer, false};
    for (unsigned version = AG_OLD; work->words && version < AG_VERSIONS; version++)
        ag_text_truncate(&work->words[version], 0);
    return work->words != NULL;
}

bool ag_note_plain(ag_inspector *work) { return ag_note_difference(work, AG_PLAIN, (double)INFINITY); }

/* A float keeps so few digits that the rounding of a large number must not count. */
bool ag_note_numbers(ag_inspector *work, double a, double b) {
    const double size = fabs(a - b), share = size / ag_max(1, fabs(a) / 16);
    if (!(share >= AG_FAINT_DIFFERENCE)) return false;
    return ag_note_difference(work, share >= AG_PLAIN_DIFFERENCE ? AG_PLAIN : AG_FAINT, size);
}

ag_number_text ag_number_in_words(const ag_inspector *work, double number) {
    return ag_format_digits(number, work->found.visibility == AG_PLAIN && fabs(number) < 10 ? 4 : 7);
}

void ag_say(ag_inspector *work, unsigned version, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    ag_text_vprintf(&work->words[version], format, arguments);
    va_end(arguments);
}
