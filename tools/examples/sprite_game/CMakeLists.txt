# The playable example. Nothing else needs SDL2 or stb.
if(ANIMGRAPH_TESTS)
    animgraph_test(examples/sprite_sheet python3 ${CMAKE_CURRENT_SOURCE_DIR}/draw_sheet.py --check)
    animgraph_test(examples/aseprite python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/export_sheet.py --check)
endif()

find_package(SDL2 2.0.18 CONFIG QUIET)
find_path(ANIMGRAPH_STB_INCLUDE_DIR stb/stb_image.h DOC "The folder that holds stb/stb_image.h")
if(NOT TARGET SDL2::SDL2 OR NOT ANIMGRAPH_STB_INCLUDE_DIR)
    message(STATUS "Skipping sprite_game, which needs SDL2 and stb_image.h (Debian: libsdl2-dev libstb-dev)")
    if(ANIMGRAPH_TESTS)
        animgraph_test(examples/sprite_game sh -c "exit 77") # so that CTest lists it as skipped
    endif()
    return()
endif()

add_library(sprite_game_libraries INTERFACE)
target_include_directories(sprite_game_libraries SYSTEM INTERFACE ${ANIMGRAPH_STB_INCLUDE_DIR})
target_compile_definitions(sprite_game_libraries INTERFACE SDL_DISABLE_IMMINTRIN_H)
target_link_libraries(sprite_game_libraries INTERFACE SDL2::SDL2)
# Compiling stb_image takes far longer than the game, and Debian has it built.
find_library(ANIMGRAPH_STB_LIBRARY stb)
if(ANIMGRAPH_STB_LIBRARY)
    target_link_libraries(sprite_game_libraries INTERFACE ${ANIMGRAPH_STB_LIBRARY})
else()
    target_compile_definitions(sprite_game_libraries INTERFACE STB_IMAGE_IMPLEMENTATION STBI_ONLY_PNG STBI_NO_LINEAR)
endif()

add_executable(sprite_game game.c)
target_link_libraries(sprite_game PRIVATE animgraph::animgraph $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main>
    sprite_game_libraries)
set_target_properties(sprite_game PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(ANIMGRAPH_TESTS AND CMAKE_SYSTEM_NAME STREQUAL Linux)
    # The game of release 0.1 prints nothing, so it only has to build.
    add_executable(compat_0_1_sprite_game ${PROJECT_SOURCE_DIR}/tests/compat/0.1/sprite_game/game.c)
    target_link_libraries(compat_0_1_sprite_game PRIVATE animgraph::animgraph sprite_game_libraries)

    add_library(sprite_game_autoplay MODULE autoplay.c)
    target_link_libraries(sprite_game_autoplay PRIVATE sprite_game_libraries)
    # GCC's AddressSanitizer wants to be the first library that is loaded. LD_PRELOAD takes no path with a space.
    animgraph_test(examples/sprite_game env SDL_VIDEODRIVER=dummy ASAN_OPTIONS=verify_asan_link_order=0
        LD_LIBRARY_PATH=$<TARGET_FILE_DIR:sprite_game_autoplay> LD_PRELOAD=$<TARGET_FILE_NAME:sprite_game_autoplay>
        $<TARGET_FILE:sprite_game>)
endif()
