/* Measures and shortens the texts of a drawing. All widths are pixels. */
#include "label.h"

#include "base/utf8.h"

#include <string.h>

#define ELLIPSIS "…"
enum { LONGEST_CHARACTER_BYTES = 4 };

static double ascii_width(char c) {
    if (strchr("ijl.,:;'|! ", c)) return 3.8;
    if (strchr("ftrI()[]-/\\\"`", c)) return 4.9;
    if (strchr("mwMW@%", c)) return 11.5;
    return (c >= 'A' && c <= 'Z') || strchr("&+<=>#^~", c) ? 9 : 7.3;
}

/* The first byte tells a character's length in UTF-8. Those of two bytes are mostly letters, those of three ideographs,
 * and those of four emoji. */
static double width_at(const char *at) {
    const unsigned char byte = (unsigned char)*at;
    if (ag_utf8_continues(*at)) return 0;
    return byte < 0x80 ? ascii_width(*at) : byte < 0xE0 ? 8.5 : byte < 0xF0 ? 12 : 16;
}

double label_width(const char *text) {
    double width = 0;
    while (*text) width += width_at(text++);
    return width;
}

/* Takes characters from both ends in turn, for as long as they fit. */
static label shorten(const char *text, size_t size, double width) {
    size_t head = 0, tail = size;
    width -= label_width(ELLIPSIS);
    for (bool from_head = true;
         head < tail && head + size - tail + LONGEST_CHARACTER_BYTES + sizeof ELLIPSIS <= LABEL_BYTES;) {
        size_t at = from_head ? head : tail - 1;
        while (ag_utf8_continues(text[at])) at--;
        if ((width -= width_at(text + at)) < 0) break;
        if (from_head)
            while (ag_utf8_continues(text[++head])) continue;
        else
            tail = at;
        from_head = !from_head;
    }
    label result;
    snprintf(result.text, sizeof result.text, "%.*s" ELLIPSIS "%s", (int)head, text, text + tail);
    return result;
}

label make_label(double width, const char *format, ...) {
    ag_text printable = console_text();
    va_list arguments;
    va_start(arguments, format);
    add_printable_list(&printable, format, arguments);
    va_end(arguments);

    const char *text = ag_text_string(&printable);
    label result = {{0}};
    if (printable.bytes.count < LABEL_BYTES && label_width(text) <= width)
        memcpy(result.text, text, printable.bytes.count);
    else
        result = shorten(text, printable.bytes.count, width);
    ag_text_free(&printable);
    return result;
}

label name_label(double width, const char *name) { return make_label(width, "%s", *name ? name : "\"\""); }

label clip_label(double width, const ag_graph *graph, ag_variant variant, const ag_motion_info *motion) {
    label name = name_label(width, ag_clip_name(graph, ag_variant_clip(graph, variant, motion->clip)));
    if (motion->mirror) name = make_label(width, "%s ⇄", name.text);
    return motion->speed == 1 ? name : make_label(width, "%s × %g", name.text, (double)motion->speed);
}
