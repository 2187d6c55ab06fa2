# Compiles and links for WebAssembly with Clang, whichever compiler the rest of the build uses. It sets `has_wasm`.

find_program(ANIMGRAPH_WASM_CLANG NAMES clang clang-19 clang-18 clang-17 clang-16 clang-15 clang-14
    DOC "A Clang that can link for wasm32-wasi" NO_CMAKE_FIND_ROOT_PATH)
set(wasm_target --target=wasm32-wasi)

# Clang is tried at each configuration until it works, so that packages which are installed later are found.
if(ANIMGRAPH_WASM_CLANG AND NOT ANIMGRAPH_WASM_WORKS STREQUAL ANIMGRAPH_WASM_CLANG)
    file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/trial.c "#include <stdio.h>\nint main(void) { return puts(\"\"); }\n")
    execute_process(COMMAND ${ANIMGRAPH_WASM_CLANG} ${wasm_target} trial.c -o trial.wasm
        WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} RESULT_VARIABLE failure OUTPUT_QUIET ERROR_QUIET)
    if(NOT failure)
        set(ANIMGRAPH_WASM_WORKS ${ANIMGRAPH_WASM_CLANG} CACHE INTERNAL "")
    endif()
endif()
string(COMPARE EQUAL "${ANIMGRAPH_WASM_WORKS}" "${ANIMGRAPH_WASM_CLANG}" has_wasm)

# These folders are searched after WASI's own, so that only cJSON's and cglm's headers come from the host.
find_path(ANIMGRAPH_CJSON_INCLUDE_DIR cjson/cJSON.h DOC "The folder that holds cjson/cJSON.h")
set(wasm_host_folders "$<TARGET_PROPERTY:animgraph_objects,INCLUDE_DIRECTORIES>")
if(ANIMGRAPH_CJSON_INCLUDE_DIR)
    list(APPEND wasm_host_folders ${ANIMGRAPH_CJSON_INCLUDE_DIR})
endif()

# Every engine that has SIMD has the other two features too.
set(wasm_flags ${wasm_target} -msimd128 -msign-ext -mnontrapping-fptoint -Oz -fno-fast-math -ffp-contract=off
    -fno-math-errno -fvisibility=hidden -I${PROJECT_SOURCE_DIR}/include -I${PROJECT_SOURCE_DIR}/src
    -I${PROJECT_SOURCE_DIR}/tools/cli)

# compile_wasm(LIST source... [FLAGS flag...]) appends an object for each source to LIST. A source that has been asked
# for before keeps its object and its flags.
function(compile_wasm list)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" FLAGS)
    foreach(source ${arg_UNPARSED_ARGUMENTS})
        cmake_path(ABSOLUTE_PATH source NORMALIZE)
        file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${source})
        string(MAKE_C_IDENTIFIER ${name} name)
        set(object ${CMAKE_CURRENT_BINARY_DIR}/${name}.o)
        list(APPEND ${list} ${object})
        get_source_file_property(is_known ${object} GENERATED)
        if(is_known)
            continue()
        endif()
        set(language "")
        if(source MATCHES "\\.c$")
            set(language -std=c11 ${animgraph_warnings})
        endif()
        add_custom_command(OUTPUT ${object}
            COMMAND ${CMAKE_C_COMPILER_LAUNCHER} ${ANIMGRAPH_WASM_CLANG} ${wasm_flags} ${language} ${arg_FLAGS}
                "-idirafter$<JOIN:${wasm_host_folders},;-idirafter>" -MD -MF ${object}.d -c ${source} -o ${object}
            DEPENDS ${source}
            DEPFILE ${object}.d
            COMMENT "Building WebAssembly object ${name}.o"
            COMMAND_EXPAND_LISTS VERBATIM)
    endforeach()
    set(${list} ${${list}} PARENT_SCOPE)
endfunction()

# link_wasm(MODULE object... [FLAGS flag...]). With the stack first, an overflow traps, and does not overwrite the data.
function(link_wasm module)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" FLAGS)
    cmake_path(GET module FILENAME name)
    add_custom_command(OUTPUT ${module}
        COMMAND ${ANIMGRAPH_WASM_CLANG} ${wasm_target} -Wl,--strip-all,--compress-relocations
            -Wl,--stack-first,-z,stack-size=262144 ${arg_FLAGS} ${arg_UNPARSED_ARGUMENTS} -o ${module}
        DEPENDS ${arg_UNPARSED_ARGUMENTS}
        COMMENT "Linking ${name}"
        VERBATIM)
endfunction()
