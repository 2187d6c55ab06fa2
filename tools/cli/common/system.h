/* What the command needs from the system, where POSIX and Windows differ. Paths are UTF-8 on both. */
#ifndef CLI_SYSTEM_H
#define CLI_SYSTEM_H

#include "base/file.h"

/* Makes the standard streams carry UTF-8, byte for byte. */
void prepare_streams(void);
/* Whether it is a terminal that obeys the codes for colours. */
bool is_colour_terminal(FILE *stream);
/* Returns the terminal columns that a character takes. */
size_t character_width(uint32_t character);

/* Returns a path that the user typed, with '/' for each separator. */
const char *typed_path(ag_arena *arena, const char *path);
/* Returns the absolute path without links, with '/' for each separator. Free it. A failure gives NULL and sets
 * errno. */
char *real_path(const char *path);
/* Matches as a shell does, except that wildcards match '/' too. */
bool matches_pattern(const char *pattern, const char *path);

/* A string that is the same for all paths to one file or folder. It is empty if the file does not exist. */
typedef struct file_identity {
    char text[40];
} file_identity;
file_identity identify_file(const char *path);

/* Whether the path's last part is a symbolic link. */
bool is_link(const char *path);
/* Opens a path for which names_a_descriptor is true. Returns NULL on failure. */
FILE *open_descriptor(const char *path);
/* These two ignore failures. */
void make_one_folder(const char *path);
void set_file_mode(int descriptor, unsigned mode);
/* Renames a file over any that is there. Returns 0, or an errno. */
int move_file(const char *from, const char *to);

#endif
