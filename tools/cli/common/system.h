/* What the command needs of the system, where POSIX and Windows differ. Paths are UTF-8 on both. */
#ifndef CLI_SYSTEM_H
#define CLI_SYSTEM_H

#include "base/file.h"

/* Makes the standard streams carry UTF-8, byte for byte. */
void prepare_streams(void);
/* Whether it is a terminal that obeys the codes for colours. */
bool is_colour_terminal(FILE *stream);
/* In a terminal's columns. */
size_t character_width(uint32_t character);

/* A path as the user typed it, with '/' for each separator. */
const char *typed_path(ag_arena *arena, const char *path);
/* Absolute, without links, and with '/' for each separator; to be freed. NULL, and errno, if it leads nowhere. */
char *real_path(const char *path);
/* As a shell's wildcards do, except that they match '/' too. */
bool matches_pattern(const char *pattern, const char *path);

/* Text that is the same for all paths to one file or folder. Empty if there is none. */
typedef struct file_identity {
    char text[40];
} file_identity;
file_identity identify_file(const char *path);

/* Whether the path's last part is a symbolic link. */
bool is_link(const char *path);
/* To read a path for which names_a_descriptor holds. NULL if that fails. */
FILE *open_descriptor(const char *path);
/* These two may fail without a word. */
void make_one_folder(const char *path);
void set_file_mode(int descriptor, unsigned mode);
/* Over any file that is there. Returns 0, or an errno. */
int move_file(const char *from, const char *to);

#endif
