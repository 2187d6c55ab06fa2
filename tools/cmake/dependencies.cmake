# Finds cJSON and cglm: in folders that the user names, as targets or fetched sources of a parent project, or as packages.
# Sets `animgraph_libraries` to the libraries to link, and `animgraph_cjson_file` to cJSON.c if that is compiled in.

set(ANIMGRAPH_CJSON_SOURCE "" CACHE PATH "A folder with cJSON.c and cJSON.h, to compile them into the library")
set(animgraph_libraries "")
set(animgraph_cjson_file "")

# FetchContent sets cjson_SOURCE_DIR, and cglm_SOURCE_DIR below.
if(NOT ANIMGRAPH_CJSON_SOURCE AND NOT TARGET cjson AND cjson_SOURCE_DIR AND EXISTS ${cjson_SOURCE_DIR}/cJSON.c)
    set(ANIMGRAPH_CJSON_SOURCE ${cjson_SOURCE_DIR})
endif()

if(ANIMGRAPH_CJSON_SOURCE)
    set(animgraph_cjson_file ${ANIMGRAPH_CJSON_SOURCE}/cJSON.c)
    if(NOT EXISTS ${animgraph_cjson_file})
        message(FATAL_ERROR "ANIMGRAPH_CJSON_SOURCE is '${ANIMGRAPH_CJSON_SOURCE}', which holds no cJSON.c.")
    endif()
    include_directories(SYSTEM ${ANIMGRAPH_CJSON_SOURCE})
    add_compile_definitions(CJSON_HIDE_SYMBOLS)
    # cJSON's warnings are switched off, since we cannot fix them.
    set_source_files_properties(${animgraph_cjson_file} PROPERTIES COMPILE_DEFINITIONS ENABLE_LOCALES COMPILE_OPTIONS -w)
else()
    if(NOT TARGET cjson)
        find_package(cJSON CONFIG QUIET)
    endif()
    if(NOT TARGET cjson)
        message(FATAL_ERROR "cJSON was not found. Install it (Debian: libcjson-dev), set cJSON_DIR to its CMake package, "
            "or set ANIMGRAPH_CJSON_SOURCE to a folder with its source. See docs/packages.md.")
    endif()
    # cJSON's own CMakeLists.txt does not tell where its header is.
    get_target_property(cjson_folder cjson SOURCE_DIR)
    if(EXISTS ${cjson_folder}/cJSON.h)
        include_directories(SYSTEM ${cjson_folder})
    endif()
    set(animgraph_libraries cjson)
endif()

# Giving the variable the type PATH makes CMake resolve a relative -D value against the current folder.
if(DEFINED CACHE{ANIMGRAPH_CGLM_INCLUDE_DIR})
    set(ANIMGRAPH_CGLM_INCLUDE_DIR "" CACHE PATH "The folder that holds cglm/cglm.h")
endif()
if(ANIMGRAPH_CGLM_INCLUDE_DIR AND NOT EXISTS ${ANIMGRAPH_CGLM_INCLUDE_DIR}/cglm/cglm.h)
    message(FATAL_ERROR "ANIMGRAPH_CGLM_INCLUDE_DIR is '${ANIMGRAPH_CGLM_INCLUDE_DIR}', which holds no cglm/cglm.h.")
endif()
# Only cglm's headers are used, so its target is not linked.
foreach(target cglm_headers cglm::cglm cglm)
    if(TARGET ${target} AND NOT ANIMGRAPH_CGLM_INCLUDE_DIR)
        set(ANIMGRAPH_CGLM_INCLUDE_DIR $<TARGET_PROPERTY:${target},INTERFACE_INCLUDE_DIRECTORIES>)
    endif()
endforeach()
if(NOT ANIMGRAPH_CGLM_INCLUDE_DIR AND cglm_SOURCE_DIR AND EXISTS ${cglm_SOURCE_DIR}/include/cglm/cglm.h)
    set(ANIMGRAPH_CGLM_INCLUDE_DIR ${cglm_SOURCE_DIR}/include)
endif()
if(NOT ANIMGRAPH_CGLM_INCLUDE_DIR)
    find_path(ANIMGRAPH_CGLM_INCLUDE_DIR cglm/cglm.h DOC "The folder that holds cglm/cglm.h")
endif()
if(NOT ANIMGRAPH_CGLM_INCLUDE_DIR)
    message(FATAL_ERROR "cglm was not found. Install it (Debian: libcglm-dev), or set ANIMGRAPH_CGLM_INCLUDE_DIR to the "
        "folder `include` of its source. See docs/packages.md.")
endif()

if(UNIX)
    list(APPEND animgraph_libraries m)
endif()
