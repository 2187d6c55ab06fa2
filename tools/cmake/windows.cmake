# A toolchain file for 64-bit Windows: Debian's MinGW, with Wine to run the programs.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc)
# Wine spells arguments and the names of files by the locale.
set(CMAKE_CROSSCOMPILING_EMULATOR env LC_ALL=C.UTF-8 wine)
