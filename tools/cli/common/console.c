/* Holds the command's global state, and writes text that cannot garble a terminal. */
#include "console.h"

#include "base/utf8.h"
#include "system.h"

#include <stdlib.h>

static ag_memory memory;
static ag_arena lasting;
static ag_array paths_read; /* of const char *, in the lasting arena */
static colouring chosen_colouring;

ag_memory *console_memory(void) { return &memory; }

ag_arena *lasting_arena(void) { return &lasting; }

void note_path_read(const char *path) { CONSOLE_PUSH(&paths_read, const char *, LASTING_TEXT("%s", path)); }

const char *path_read_at(uint32_t index) {
    return index < paths_read.count ? AG_ITEMS(paths_read, const char *)[index] : NULL;
}

ag_text console_text(void) { return (ag_text){.memory = &memory}; }

void console_write(FILE *stream, ag_text *text) {
    if (stream != stdout) fflush(stdout); /* keeps the order when both streams go to one log */
    fwrite(ag_text_string(text), 1, text->bytes.count, stream);
    ag_text_free(text);
}

bool console_is_broken(void) { return memory.failed || ferror(stdout); }

exit_status console_finish(exit_status status) {
    ag_array_free(&memory, &paths_read);
    ag_arena_free(&memory, &lasting);
    const bool written = fflush(stdout) == 0 && !ferror(stdout);
    /* A closed pipe, as after `| head`, is not worth a message. */
    if (!written && !has_met_closed_pipe()) fputs("animgraph: cannot write to standard output\n", stderr);
    if (memory.failed) fputs("animgraph: out of memory\n", stderr);
    return written && !ferror(stderr) && !memory.failed ? status : STATUS_TROUBLE;
}

/* True for control characters, line separators, changes of text direction, and what XML forbids. */
static bool is_unprintable(uint32_t character) {
    static const uint32_t ranges[][2] = {{0, 0x1F}, {0x7F, 0x9F}, {0x2028, 0x202E}, {0x2066, 0x2069}, {0xFFFE, 0xFFFF}};
    for (size_t i = 0; i < AG_COUNT(ranges); i++)
        if (character >= ranges[i][0] && character <= ranges[i][1]) return true;
    return false;
}

/* Returns how many bytes it consumed. */
static size_t add_character(ag_text *text, const char *bytes, size_t size) {
    uint32_t character;
    const size_t length = ag_utf8_decode(bytes, size, &character);
    if (!length)
        ag_text_printf(text, "\\x%02x", (unsigned char)*bytes);
    else if (character == '\n' || character == '\t')
        ag_text_add(text, character == '\n' ? "\\n" : "\\t");
    else if (is_unprintable(character))
        ag_text_printf(text, "\\u%04x", (unsigned)character);
    else
        ag_text_append(text, bytes, length);
    return length ? length : 1;
}

void add_printable_list(ag_text *text, const char *format, va_list arguments) {
    ag_text raw = console_text();
    ag_text_vprintf(&raw, format, arguments);
    for (size_t at = 0; at < raw.bytes.count;)
        at += add_character(text, ag_text_string(&raw) + at, raw.bytes.count - at);
    ag_text_free(&raw);
}

void add_printable(ag_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_printable_list(text, format, arguments);
    va_end(arguments);
}

void add_escaped(ag_text *text, const char *string, const escape_table escapes) {
    const char *unwritten = string;
    for (; *string; string++) {
        if (!escapes[(unsigned char)*string]) continue;
        ag_text_append(text, unwritten, (size_t)(string - unwritten));
        ag_text_add(text, escapes[(unsigned char)*string]);
        unwritten = string + 1;
    }
    ag_text_add(text, unwritten);
}

void add_printable_escaped(ag_text *text, const char *string, const escape_table escapes) {
    ag_text printable = console_text();
    add_printable(&printable, "%s", string);
    add_escaped(text, ag_text_string(&printable), escapes);
    ag_text_free(&printable);
}

char *keep_copy(ag_arena *arena, const char *string) {
    char *copy = ag_arena_take(&memory, arena, strlen(string) + 1);
    return copy ? memcpy(copy, string, strlen(string) + 1) : NULL;
}

const char *keep_text_list(ag_arena *arena, const char *format, va_list arguments) {
    ag_text text = console_text();
    ag_text_vprintf(&text, format, arguments);
    const char *kept = keep_copy(arena, ag_text_string(&text));
    ag_text_free(&text);
    return kept ? kept : "";
}

const char *keep_text(ag_arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *kept = keep_text_list(arena, format, arguments);
    va_end(arguments);
    return kept;
}

void console_error(const char *format, ...) {
    ag_text text = console_text();
    va_list arguments;
    va_start(arguments, format);
    add_printable_list(&text, format, arguments);
    va_end(arguments);
    ag_text_add(&text, "\n");
    console_write(stderr, &text);
}

void choose_colouring(colouring choice) { chosen_colouring = choice; }

bool takes_colour(FILE *stream) {
    if (chosen_colouring != COLOUR_AUTO) return chosen_colouring == COLOUR_ALWAYS;
    const char *no_color = getenv("NO_COLOR"), *term = getenv("TERM");
    return !(no_color && *no_color) && !(term && !strcmp(term, "dumb")) && is_colour_terminal(stream);
}

void add_style(ag_text *text, text_style chosen, bool coloured) {
    static const char *const ansi_codes[] = {
        [STYLE_PLAIN] = "0",      [STYLE_BOLD] = "1",     [STYLE_DIM] = "2",    [STYLE_SUCCESS] = "1;32",
        [STYLE_WARNING] = "1;33", [STYLE_ERROR] = "1;31", [STYLE_NOTE] = "1;36"};
    if (coloured) ag_text_printf(text, "\033[%sm", ansi_codes[chosen]);
}

void add_styled(ag_text *text, const char *string, text_style chosen, bool coloured) {
    add_style(text, chosen, coloured);
    ag_text_add(text, string);
    add_style(text, STYLE_PLAIN, coloured);
}

size_t display_width(const char *string) {
    size_t width = 0;
    uint32_t character;
    for (size_t left = strlen(string), length; (length = ag_utf8_decode(string, left, &character)); left -= length) {
        width += character_width(character);
        string += length;
    }
    return width;
}
