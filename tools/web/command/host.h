/* What host.js does for the command. Each function that returns an int gives a negated errno if it fails. */
#ifndef WEB_COMMAND_HOST_H
#define WEB_COMMAND_HOST_H

#include <stdbool.h>
#include <stdint.h>

#define FROM_HOST(name) __attribute__((import_module("host"), import_name(name)))

FROM_HOST("isWindows") bool host_is_windows(void);
#define AG_HAS_WINDOWS_PATHS host_is_windows()

FROM_HOST("isTerminal") bool host_is_terminal(int descriptor);
FROM_HOST("hasMetClosedPipe") bool host_has_met_closed_pipe(void);

typedef struct host_file {
    uint64_t device, inode, size, mode; /* as from stat */
} host_file;
FROM_HOST("describe") int host_describe(const char *path, bool follows_link, host_file *file);

/* Both give text from malloc. Each name of a folder ends in a NUL, and an empty name ends the list. */
FROM_HOST("realPath") int host_real_path(const char *path, char **real);
FROM_HOST("listFolder") int host_list_folder(const char *path, char **names);

/* These three return a descriptor. `mode` is 'r', 'w' or 'a'. */
FROM_HOST("open") int host_open(const char *path, char mode);
FROM_HOST("openDescriptor") int host_open_descriptor(const char *path, char mode);
FROM_HOST("createReplacement") int host_create_replacement(char *name, const char *target);

FROM_HOST("makeFolder") int host_make_folder(const char *path);
FROM_HOST("move") int host_move(const char *from, const char *to);
FROM_HOST("remove") int host_remove(const char *path);

/* Calls `run_work` with the route. Returns false if that ends in host_escape with the same route. */
FROM_HOST("callWithEscape") bool host_call_with_escape(void *route);
FROM_HOST("escape") _Noreturn void host_escape(void *route);

#endif
