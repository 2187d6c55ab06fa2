/* One of the two files that `diff` compares, loaded as a graph. An engine's file is imported first. */
#ifndef DIFF_VERSION_H
#define DIFF_VERSION_H

#include "common/input/graph_cache.h"
#include "common/results/results.h"
#include "import/formats/import.h"

/* These differ for Git's temporary files. */
typedef struct version_paths {
    const char *content; /* what is read */
    const char *name;    /* what reports call it */
    const char *home;    /* where it belongs: the files that it refers to are found from here */
} version_paths;

typedef struct graph_version {
    version_paths paths;
    bool is_absent;             /* the file was added or deleted, and an empty graph stands for it */
    const cached_graph *loaded; /* with the graph's text; NULL after an error */
    import_job *job;            /* of an engine's file; otherwise NULL */
    bool has_losses;            /* its import has left something out */
    ag_array origins;           /* where each value of an imported graph comes from, by rising offset */
    ag_array sources;           /* of source_file: the engine's files that those lie in */
} graph_version;

/* What loading both versions shares. */
typedef struct version_loader {
    graph_cache graphs;
    import_options importing;
    command_results *results; /* receives the errors */
} version_loader;

/* A version that is a copy, with nothing beside it that it refers to, takes the home `other_home`. Close the version
 * whatever the status. */
exit_status version_open(graph_version *version, version_loader *loader, version_paths paths, const char *other_home);
void version_close(graph_version *version);

/* Gives the diagnostic the file, the line and the column of an offset in the graph's text. */
void place_in_version(ag_diagnostic *diagnostic, const graph_version *version, uint32_t offset);

#endif
