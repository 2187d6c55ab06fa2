# A toolchain file for WebAssembly: Clang with Debian's wasi-libc, and Node to run the programs.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
# With the stack first, an overflow traps, and does not overwrite the data.
# -O0 keeps Clang from running wasm-opt, which is slow, on machines that have it.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wl,--stack-first,-z,stack-size=262144 -O0")
set(CMAKE_CROSSCOMPILING_EMULATOR node --no-warnings ${CMAKE_CURRENT_LIST_DIR}/../scripts/wasi/run.mjs)
