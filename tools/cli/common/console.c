#include "console.h"

#include "base/utf8.h"

#include <signal.h>
#include <string.h>

static ag_memory memory;
static volatile sig_atomic_t has_reader_left;

#ifdef SIGPIPE
static void note_closed_pipe(int number) {
    has_reader_left = 1;
    signal(number, SIG_IGN);
}
#endif

void console_start(void) {
#ifdef SIGPIPE
    signal(SIGPIPE, note_closed_pipe);
#endif
#ifdef SIGXFSZ
    signal(SIGXFSZ, SIG_IGN);
#endif
}

ag_memory *console_memory(void) { return &memory; }

ag_text console_text(void) { return (ag_text){.memory = &memory}; }

void console_write(FILE *stream, ag_text *text) {
    if (stream != stdout) fflush(stdout); /* keeps the order where both streams go to one log */
    fwrite(ag_text_string(text), 1, text->bytes.count, stream);
    ag_text_free(text);
}

bool console_is_broken(void) { return memory.failed || ferror(stdout); }

exit_status console_finish(exit_status status) {
    const bool written = fflush(stdout) == 0 && !ferror(stdout);
    /* After `| head`, that is no news. */
    if (!written && !has_reader_left) fputs("animgraph: cannot write to standard output\n", stderr);
    if (memory.failed) fputs("animgraph: out of memory\n", stderr);
    return written && !ferror(stderr) && !memory.failed ? status : STATUS_TROUBLE;
}

/* Besides control characters: those that break a line, turn the text after them round, or may not stand in XML. */
static bool is_unprintable(uint32_t character) {
    static const uint32_t ranges[][2] = {{0, 0x1F}, {0x7F, 0x9F}, {0x2028, 0x202E}, {0x2066, 0x2069}, {0xFFFE, 0xFFFF}};
    for (size_t i = 0; i < AG_COUNT(ranges); i++)
        if (character >= ranges[i][0] && character <= ranges[i][1]) return true;
    return false;
}

/* Returns the bytes that it took. */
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

const char *keep_text_list(ag_arena *arena, const char *format, va_list arguments) {
    ag_text text = console_text();
    ag_text_vprintf(&text, format, arguments);
    char *kept = ag_arena_take(&memory, arena, text.bytes.count + 1);
    if (kept) memcpy(kept, ag_text_string(&text), text.bytes.count);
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

void add_count(ag_text *text, uint32_t count, const char *noun) {
    ag_text_printf(text, "%u %s%s", (unsigned)count, noun, count == 1 ? "" : "s");
}
