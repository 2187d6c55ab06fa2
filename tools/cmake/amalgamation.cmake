# The target `amalgamation`, which writes the library as amalgamation/animgraph.c and animgraph.h in the build folder.
# The path is not cached, since it may be that of a virtual environment or a wrapper that is soon gone.
find_program(ANIMGRAPH_PYTHON NAMES python3 python py NO_CACHE NO_CMAKE_FIND_ROOT_PATH)
if(NOT ANIMGRAPH_PYTHON)
    add_custom_target(amalgamation
        COMMAND ${CMAKE_COMMAND} -E echo "This target needs Python 3.10 or later. Install it, and configure again."
        COMMAND ${CMAKE_COMMAND} -E false
        VERBATIM)
    return()
endif()

file(GLOB amalgamated CONFIGURE_DEPENDS include/animgraph/*.h src/*/*.[ch] tools/amalgamation/*.h tools/amalgamation/*.py)
# The list changes when a file is deleted, which no other dependency shows.
file(CONFIGURE OUTPUT amalgamated.txt CONTENT "@amalgamated@" @ONLY)
set(two_files ${PROJECT_BINARY_DIR}/amalgamation/animgraph.c ${PROJECT_BINARY_DIR}/amalgamation/animgraph.h)
add_custom_command(OUTPUT ${two_files}
    COMMAND ${ANIMGRAPH_PYTHON} -B ${PROJECT_SOURCE_DIR}/tools/amalgamation/amalgamate.py ${PROJECT_SOURCE_DIR}
        ${PROJECT_BINARY_DIR}/amalgamation
    DEPENDS ${amalgamated} ${PROJECT_BINARY_DIR}/amalgamated.txt
    COMMENT "Writing amalgamation/animgraph.c and animgraph.h"
    VERBATIM)
add_custom_target(amalgamation DEPENDS ${two_files})
