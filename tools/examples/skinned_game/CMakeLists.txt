# The playable 3D example. Nothing else needs OpenGL, Epoxy or Assimp.
if(ANIMGRAPH_TESTS)
    animgraph_test(examples/moves python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/make_moves.py --check)
endif()

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
    pkg_check_modules(SKINNED_GAME QUIET IMPORTED_TARGET sdl2>=2.0.18 epoxy assimp>=5.1 stb cglm libcjson)
endif()
if(NOT SKINNED_GAME_FOUND)
    message(STATUS "Skipping skinned_game, which needs SDL2, Epoxy, Assimp and stb "
        "(Debian: pkg-config libsdl2-dev libepoxy-dev libassimp-dev libstb-dev)")
    if(ANIMGRAPH_TESTS)
        animgraph_test(examples/skinned_game sh -c "exit 77") # so that CTest lists it as skipped
    endif()
    return()
endif()

add_library(skinned_game_parts OBJECT body.c game.c hero.c mesh.c mesh_check.c mesh_file.c renderer.c scenery.c
    watch.c window.c)
target_compile_definitions(skinned_game_parts PUBLIC SDL_DISABLE_IMMINTRIN_H)
target_link_libraries(skinned_game_parts PUBLIC animgraph::animgraph PkgConfig::SKINNED_GAME $<$<NOT:$<BOOL:${MSVC}>>:m>)

add_executable(skinned_game main.c)
target_link_libraries(skinned_game PRIVATE skinned_game_parts)
set_target_properties(skinned_game PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(ANIMGRAPH_TESTS AND CMAKE_SYSTEM_NAME STREQUAL Linux)
    add_executable(skinned_game_autoplay test/autoplay.c test/measures.c)
    target_link_libraries(skinned_game_autoplay PRIVATE skinned_game_parts)
    set(run python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test/run.py $<TARGET_FILE:skinned_game>
        $<TARGET_FILE:skinned_game_autoplay>)
    animgraph_test(examples/skinned_game ${run})
    animgraph_test(examples/skinned_game_samples ${run} ../shared/samples/gltf)
endif()
