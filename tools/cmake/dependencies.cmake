# Finds cJSON and cglm, and sets `animgraph_libraries` to what a program needs beside the library.

# A parent project or a toolchain file may bring its own cJSON.
if(NOT TARGET cjson)
    find_package(cJSON CONFIG QUIET)
    if(NOT cJSON_FOUND)
        message(FATAL_ERROR "cJSON was not found. Install it (Debian: libcjson-dev), or set cJSON_DIR.")
    endif()
endif()

find_path(ANIMGRAPH_CGLM_INCLUDE_DIR cglm/cglm.h DOC "The folder that holds cglm/cglm.h")
if(NOT ANIMGRAPH_CGLM_INCLUDE_DIR)
    message(FATAL_ERROR "cglm was not found. Install it (Debian: libcglm-dev), or set ANIMGRAPH_CGLM_INCLUDE_DIR.")
endif()

set(animgraph_libraries cjson)
if(UNIX)
    list(APPEND animgraph_libraries m)
endif()
