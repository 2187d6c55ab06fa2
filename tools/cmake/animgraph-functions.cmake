# For a game's build: checking its graphs, and generating their headers. docs/ci.md describes both functions.
include_guard(GLOBAL)
cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

set(ANIMGRAPH_COMMAND "" CACHE FILEPATH "The animgraph command for a game's build to run, as when cross-compiling")

# Sets `command` to the path or the target of the animgraph command.
function(_animgraph_find_command)
    if(ANIMGRAPH_COMMAND)
        set(command "${ANIMGRAPH_COMMAND}" PARENT_SCOPE)
    elseif(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
        message(FATAL_ERROR "When cross-compiling, set ANIMGRAPH_COMMAND to an animgraph that runs on this machine.")
    elseif(TARGET animgraph::cli)
        set(command animgraph::cli PARENT_SCOPE)
    else()
        message(FATAL_ERROR "This animgraph has no command. Set ANIMGRAPH_CLI to ON before add_subdirectory, or set "
            "ANIMGRAPH_COMMAND to the command's path.")
    endif()
endfunction()

function(_animgraph_check_arguments function)
    if(DEFINED given_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "${function} does not know: ${given_UNPARSED_ARGUMENTS}")
    elseif(DEFINED given_KEYWORDS_MISSING_VALUES)
        message(FATAL_ERROR "${function} needs a value after: ${given_KEYWORDS_MISSING_VALUES}")
    endif()
endfunction()

# Sets `paths` to the absolute paths, and `files` to the graphs in them. CMake looks again before each build, which is
# how a new or a deleted file comes to be noticed.
function(_animgraph_list_files)
    set(paths "")
    set(files "")
    foreach(path IN LISTS ARGN)
        cmake_path(ABSOLUTE_PATH path NORMALIZE)
        list(APPEND paths "${path}")
        if(IS_DIRECTORY "${path}")
            string(REGEX REPLACE "[][*?]" "[\\0]" pattern "${path}")
            set(patterns [jJ][sS][oO][nN] [jJ][sS][oO][nN][5cC] controller overrideController animgraph animgraphvari)
            list(TRANSFORM patterns PREPEND "${pattern}/*.")
            file(GLOB_RECURSE found FOLLOW_SYMLINKS CONFIGURE_DEPENDS ${patterns})
            list(APPEND files ${found})
        endif()
    endforeach()
    set(paths "${paths}" PARENT_SCOPE)
    set(files "${files}" PARENT_SCOPE)
endfunction()

# The command writes its depfile only if the check passes, so the depfile is also the stamp file. Its name is a hash of
# the list of files, since CMake's Makefiles keep a dependency on a file even after that file is deleted.
function(_animgraph_add_check name verb)
    string(MD5 listing "${paths};${files};${ARGN}")
    set(record "${CMAKE_CURRENT_BINARY_DIR}/${name}.animgraph/${verb}-${listing}.d")
    set(last _ANIMGRAPH_RECORD_${name}_${verb})
    if(DEFINED ${last} AND NOT ${last} STREQUAL record)
        file(REMOVE "${${last}}")
    endif()
    set(${last} "${record}" CACHE INTERNAL "")
    add_custom_command(OUTPUT "${record}"
        COMMAND ${CMAKE_COMMAND} -E make_directory "${CMAKE_CURRENT_BINARY_DIR}/${name}.animgraph"
        COMMAND ${command} ${verb} ${ARGN} --depfile "${record}" --or-always -- ${paths}
        DEPENDS ${command}
        DEPFILE "${record}"
        COMMENT "animgraph ${verb}: ${name}"
        VERBATIM)
    set(records ${records} "${record}" PARENT_SCOPE)
endfunction()

# animgraph_check_graphs(NAME PATHS path... [STRICT] [ALLOW code...] [EXCLUDE pattern...]
#                        [MIN_COVERAGE percent | VALIDATE_ONLY])
function(animgraph_check_graphs name)
    cmake_parse_arguments(PARSE_ARGV 1 given "STRICT;VALIDATE_ONLY" "MIN_COVERAGE" "PATHS;ALLOW;EXCLUDE")
    _animgraph_check_arguments(animgraph_check_graphs)
    if(NOT DEFINED given_PATHS)
        message(FATAL_ERROR "animgraph_check_graphs needs PATHS.")
    elseif(given_VALIDATE_ONLY AND DEFINED given_MIN_COVERAGE)
        message(FATAL_ERROR "animgraph_check_graphs cannot have MIN_COVERAGE with VALIDATE_ONLY.")
    endif()
    _animgraph_find_command()
    _animgraph_list_files(${given_PATHS})

    list(TRANSFORM given_EXCLUDE PREPEND --exclude=)
    list(TRANSFORM given_ALLOW PREPEND --allow=)
    list(TRANSFORM given_MIN_COVERAGE PREPEND --min-coverage=)
    set(records "")
    set(strict "")
    if(given_STRICT)
        set(strict --strict)
    endif()
    _animgraph_add_check(${name} validate ${strict} ${given_ALLOW} ${given_EXCLUDE})
    if(NOT given_VALIDATE_ONLY)
        _animgraph_add_check(${name} test ${given_MIN_COVERAGE} ${given_EXCLUDE})
    endif()
    add_custom_target(${name} ALL DEPENDS ${records})
endfunction()

# animgraph_add_header(TARGET GRAPH file [NAME header] [PREFIX prefix])
function(animgraph_add_header target)
    cmake_parse_arguments(PARSE_ARGV 1 given "" "GRAPH;NAME;PREFIX" "")
    _animgraph_check_arguments(animgraph_add_header)
    if(NOT DEFINED given_GRAPH)
        message(FATAL_ERROR "animgraph_add_header needs GRAPH.")
    endif()
    _animgraph_find_command()
    cmake_path(ABSOLUTE_PATH given_GRAPH NORMALIZE)
    if(NOT DEFINED given_NAME)
        cmake_path(GET given_GRAPH STEM LAST_ONLY given_NAME)
        string(APPEND given_NAME .h)
    endif()
    list(TRANSFORM given_PREFIX PREPEND --prefix=)
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}.animgraph")
    set(header "${folder}/include/${given_NAME}")
    cmake_path(GET header PARENT_PATH parent)
    string(MAKE_C_IDENTIFIER "${target}_${given_NAME}" step)

    # An unchanged header keeps its date, so that the game is not compiled again. The depfile records the run.
    set(record "${folder}/${step}.d")
    add_custom_command(OUTPUT "${record}"
        BYPRODUCTS "${header}"
        COMMAND ${CMAKE_COMMAND} -E make_directory "${parent}"
        COMMAND ${command} header ${given_PREFIX} -o "${header}" --depfile "${record}" --or-always -- "${given_GRAPH}"
        DEPENDS ${command} "${given_GRAPH}"
        DEPFILE "${record}"
        COMMENT "animgraph header: ${given_NAME}"
        VERBATIM)
    add_custom_target(${step} DEPENDS "${record}")
    add_dependencies(${target} ${step})
    get_target_property(type ${target} TYPE)
    set(scope PUBLIC)
    if(type STREQUAL "INTERFACE_LIBRARY")
        set(scope INTERFACE)
    endif()
    target_include_directories(${target} ${scope} "$<BUILD_INTERFACE:${folder}/include>")
endfunction()

cmake_policy(POP)
