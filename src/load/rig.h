/* Loads a rig with a further check, which is a function pointer so that only a game that asks for it links it. */
#ifndef AG_LOAD_RIG_H
#define AG_LOAD_RIG_H

#include "pose/rig.h"

/* Make this the first member of a struct that holds the check's own data. */
typedef struct ag_rig_check ag_rig_check;
struct ag_rig_check {
    /* Called if the load has had no error, before the report is made. */
    void (*run)(const ag_rig_check *check, ag_reporter *reporter, const ag_rig *rig);
};

/* The text comes from `path` if that is not NULL. `check` may be NULL. */
ag_rig *ag_load_rig(const char *path, const char *text, size_t size, const ag_rig_options *options,
                    const ag_rig_check *check, ag_report **report);

#endif
