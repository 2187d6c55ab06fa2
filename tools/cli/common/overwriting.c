#include "overwriting.h"

#include "common/reading/bytes.h"
#include "output.h"
#include "json/json.h"

#include <string.h>
#include <sys/stat.h>

/* Of a longer file the start has to do. */
enum { MOST_BYTES_SEEN = 64 << 20 };

const option force_option = {"--force", NULL, NULL, "Replace the output file, whatever it holds"};

bool would_replace_content(const char *path) {
    struct stat file;
    return path && !names_a_stream(path) && !stat(path, &file) && S_ISREG(file.st_mode) && file.st_size > 0;
}

/* With LF line ends, and as UTF-8 if it is UTF-16. It is empty if the file is binary. */
static ag_text read_text(const char *path) {
    ag_text bytes = console_text(), text = console_text();
    ag_reporter unheard = ag_reporter_start(console_memory());
    ag_document decoded = {0};
    peek_file(path, MOST_BYTES_SEEN, &bytes);
    /* Bytes that are not UTF-8 are let through, since a depfile holds paths as they are. */
    ag_json_decode_any_size(&unheard, &decoded, ag_text_string(&bytes), bytes.bytes.count);
    const bool is_text = decoded.size && !memchr(decoded.text, '\0', decoded.size);
    for (size_t at = 0; is_text && at < decoded.size; at++) {
        const bool ends_line = at + 1 < decoded.size && decoded.text[at + 1] == '\n';
        if (decoded.text[at] != '\r' || !ends_line) ag_text_append(&text, decoded.text + at, 1);
    }
    ag_document_free(console_memory(), &decoded);
    ag_reporter_finish(&unheard, path, "", 0, NULL);
    ag_text_free(&bytes);
    return text;
}

bool file_holds(const char *path, const ag_text *text) {
    if (!would_replace_content(path)) return false;
    ag_text held = read_text(path);
    const bool holds = !strcmp(ag_text_string(&held), ag_text_string(text));
    ag_text_free(&held);
    return holds;
}

bool check_output(const command_line *line, const option *target, const output_kind *kind) {
    const char *path = option_value(line, target);
    if (!would_replace_content(path)) return true;
    for (uint32_t i = 0; i < line->file_count && line->command->files != KIND_OR_NOTHING; i++)
        if (is_same_file(path, line->files[i]))
            return usage_error(line, "%s would overwrite '%s', which this run reads", target->name, path);
    if (has_option(line, &force_option)) return true;
    ag_text held = read_text(path);
    const bool is_earlier_output = kind->recognises(ag_text_string(&held), path);
    ag_text_free(&held);
    return is_earlier_output || usage_error(line, "%s would overwrite '%s', which is not %s: add --force to replace it",
                                            target->name, path, kind->name);
}
