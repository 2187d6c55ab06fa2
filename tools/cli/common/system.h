/* All that the command needs from the system beyond ISO C. There is an implementation for POSIX and one for Windows in
 * system/, and one for Node in tools/web/command. Paths are UTF-8 on each. */
#ifndef CLI_SYSTEM_H
#define CLI_SYSTEM_H

#include "base/file.h"

/* Makes the standard streams carry UTF-8, byte for byte. A closed pipe or a limit on a file's size then makes a write
 * fail, and does not kill the command. */
void prepare_streams(void);
/* Whether a write has failed because its pipe was closed. */
bool has_met_closed_pipe(void);
/* Whether it is a terminal that obeys the codes for colours. */
bool is_colour_terminal(FILE *stream);
/* Returns the terminal columns that a character takes. */
size_t character_width(uint32_t character);

/* Returns the absolute path without links, with '/' for each separator. Free it. A failure gives NULL and sets
 * errno. */
char *real_path(const char *path);
/* Matches as a shell does, except that wildcards match '/' too. */
bool matches_pattern(const char *pattern, const char *path);

/* What a path leads to, through any links. A device or a pipe is neither regular nor a folder. */
typedef struct file_status {
    int error; /* an errno, or 0 if the file exists */
    bool is_regular, is_folder;
    uint64_t size; /* in bytes */
} file_status;
file_status describe_file(const char *path);

/* A string that is the same for all paths to one file or folder. It is empty if the file does not exist. */
typedef struct file_identity {
    char text[40];
} file_identity;
file_identity identify_file(const char *path);

/* Whether the path's last part is a symbolic link. */
bool is_link(const char *path);
/* Appends the names in a folder, but for "." and "..", to an array of `const char *` in the console's memory. They come
 * in any order, and last as long as the arena. Returns 0, or an errno. */
int list_folder(ag_arena *arena, const char *folder, ag_array *names);
/* Ignores a failure. */
void make_one_folder(const char *path);

/* Opens a path for which names_a_stream is true, with the mode "rb" or "ab". A failure gives NULL and sets errno. */
FILE *open_descriptor(const char *path, const char *mode);
/* Creates the file that is to be moved to `target`, with the permissions of any that is there. It fills in the six X
 * at the end of `name`. A failure gives NULL and sets errno, and so does a target that may not be written. */
FILE *create_replacement(char *name, const char *target);
/* Renames a file over any that is there. Returns 0, or an errno. */
int move_file(const char *from, const char *to);

#endif
