/* Runs the command in this process, and checks what it prints. */
#include "command.h"

#include "base/utf8.h"
#include "common/command_line.h"

#include <string.h>
#include <unistd.h>

static char folder[200], paths[4][256];

static void remove_files(void) {
    for (size_t i = 0; i < COUNT(paths) && *paths[i]; i++) remove(paths[i]);
    rmdir(folder);
}

static const char *path_for(const char *name) {
    if (!*folder) {
        const char *temporary = getenv("TMPDIR");
        snprintf(folder, sizeof folder, "%s/animgraph-XXXXXX", temporary ? temporary : "/tmp");
        REQUIRE(mkdtemp(folder));
        REQUIRE(!atexit(remove_files));
    }
    size_t i = 0;
    while (*paths[i] && strcmp(paths[i] + strlen(folder) + 1, name) != 0) REQUIRE(++i < COUNT(paths));
    snprintf(paths[i], sizeof paths[i], "%s/%s", folder, name);
    return paths[i];
}

const char *put_file(const char *name, input_bytes contents) {
    const char *path = path_for(name);
    remove(path); /* some file systems flush a file that is rewritten */
    FILE *file = fopen(path, "wb");
    REQUIRE(file);
    REQUIRE(fwrite(contents.bytes, 1, contents.size, file) == contents.size);
    REQUIRE(!fclose(file));
    return path;
}

static exit_status perform(char *const *words, size_t count) {
    *console_memory() = (ag_memory){fuzz_allocator(), false};
    command_line line;
    const exit_status status =
        parse_command_line(&line, (int)count, words) ? line.command->perform(&line) : STATUS_TROUBLE;
    return console_finish(status);
}

static exit_status perform_captured(char *const *words, size_t count) {
    char *printed;
    size_t size;
    FILE *const out = stdout, *const errors = stderr, *const captured = open_memstream(&printed, &size);
    REQUIRE(captured);
    stdout = stderr = captured;
    const exit_status status = perform(words, count);
    stdout = out;
    stderr = errors;
    REQUIRE(!fclose(captured));
    if (fuzz_out_of_memory()) {
        REQUIRE(status == STATUS_TROUBLE);
        REQUIRE(strstr(printed, "out of memory"));
    } else {
        REQUIRE(status == STATUS_FINE || size);
        REQUIRE(strlen(printed) == size);
        REQUIRE(ag_utf8_is_valid(printed, size));
        REQUIRE(!strchr(printed, '\x1B'));
    }
    free(printed);
    return status;
}

int run_words(const char *words, const char *path) {
    buffer text = {0}, last = {0};
    buffer_printf(&text, "animgraph %s --color never", words);
    buffer_printf(&last, "%s", path);
    char *split[16];
    size_t count = 0;
    for (char *word = strtok(text.bytes, " "); word; word = strtok(NULL, " ")) split[count++] = word;
    split[count++] = last.bytes;
    const exit_status status = perform_captured(split, count);
    buffer_free(&text);
    buffer_free(&last);
    return (int)status;
}
