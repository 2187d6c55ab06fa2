/* The texts of the library's version and of its statuses. */
#include <animgraph/animgraph.h>

#define QUOTED(number) #number
#define DOTTED(major, minor, patch) QUOTED(major) "." QUOTED(minor) "." QUOTED(patch)

const char *ag_version(void) { return DOTTED(AG_VERSION_MAJOR, AG_VERSION_MINOR, AG_VERSION_PATCH); }

const char *ag_status_text(ag_status status) {
    switch (status) {
    case AG_OK: return "no error";
    case AG_ERROR_ARGUMENT:
        return "a pointer is NULL, an instance is in the batch twice, or a range is outside the crowd";
    case AG_ERROR_UNKNOWN_ID: return "the graph or model has no such id";
    case AG_ERROR_WRONG_TYPE: return "the variable or node is of another type";
    case AG_ERROR_BAD_VALUE: return "the value is not finite, or the time is negative";
    case AG_ERROR_WRONG_GRAPH: return "the objects are not of one graph or model";
    case AG_ERROR_NO_ROOM: return "the output or the buffer is too small, or the crowd cannot grow";
    case AG_ERROR_DAMAGED_STATE: return "the saved or packed state is damaged";
    case AG_ERROR_NEWER_STATE: return "the saved or packed state is in a later format";
    case AG_ERROR_WRONG_BASELINE: return "the difference was packed against another baseline";
    }
    return "unknown status";
}
