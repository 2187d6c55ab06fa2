#!/usr/bin/env bash
# Makes the source archive, from that the Debian package with the shared library, and then uses what that holds.
# The argument is the viewer's WebAssembly module, which is slow to compile again.
# shellcheck source=tests/install/lib.bash
source "$(dirname "${BASH_SOURCE[0]}")/lib.bash"

# Criterion can only be found through pkg-config, so these builds cannot be using it.
options=(-DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON -DCMAKE_DISABLE_FIND_PACKAGE_SDL2=ON -DANIMGRAPH_WERROR=ON
    -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=None "-DANIMGRAPH_WASM_MODULE=$(printf %q "$1")")

# follow HEADING FOLDER: runs the page's commands there, with our options.
follow() {
    recipe "$1" | sed "/^cmake -S/s|\$| ${options[*]}|" >commands
    (cd "$2" && quietly bash -e "$work/commands")
}

# check_archive FOLDER: even with stray files in the folder, its archive holds the files in `tracked`, and no others.
check_archive() {
    mkdir -p "$1"/{out,tools/c++/CMakeFiles,tests/cli/__pycache__}
    touch "$1"/{notes.txt,out/game,tools/c++/{CMakeCache.txt,CMakeFiles/log},tests/cli/__pycache__/a.pyc,src/a.c.orig}
    follow 'The source archive' "$1"
    tar --list --file "$1"/build/animgraph-*.tar.gz | sed '/\/$/d; s|^animgraph-[0-9.]*/||' | sort | diff tracked - ||
        fail "the archive of $1 lacks (<) or has too many (>) files"
}

snapshot checkout
git -C checkout -c core.quotePath=false ls-files | sort >tracked
touch checkout/src/draft.txt
check_archive checkout
mkdir unpacked
tar --extract --file checkout/build/animgraph-*.tar.gz --directory unpacked --strip-components=1
[[ -x unpacked/tools/test ]] || fail "the archive's scripts cannot be run"
check_archive unpacked

follow 'The Debian package' unpacked
mv unpacked/build/deb/animgraph_*.deb package.deb
rm -rf checkout unpacked
depends=$(dpkg-deb --field package.deb Depends | sed 's/ ([^)]*)//g')
[[ $depends == 'libc6, libcjson1, libmeshoptimizer2d, libyaml-0-2' ]] || fail "the package depends on '$depends'"
[[ $(dpkg-deb --info package.deb postinst) == *ldconfig* ]] || fail "installing it would not update the linker's cache"
version=$(dpkg-deb --field package.deb Version)
shlibs=$(dpkg-deb --info package.deb shlibs)
[[ $shlibs == "libanimgraph ${version%.*} animgraph (= $version)" ]] || fail "a game's package would depend on '$shlibs'"
if dpkg-deb --contents package.deb | grep -vE ' root/root .* \./usr/($|(bin|include|lib|share)/)'; then
    fail "those files of the package are out of place, or not root's"
fi

dpkg-deb --extract package.deb root
prefix=$work/root/usr
[[ $("$prefix/bin/animgraph" view graphs/locomotion.json) == *'id="diagram"'*'</html>' ]] || fail "a plain build has no viewer"
libdir=$(dirname "$(find "$prefix" -name libanimgraph.so)")
# shellcheck source=tests/install/installed.bash
source "$root/tests/install/installed.bash"
check_install shared Ninja

# The Python program of docs/languages.md.
awk '/^```/ { inside = $0 == "```python"; next } inside' "$root/docs/languages.md" >minimal.py
grep -qxF "LIBRARY = \"libanimgraph.so.${version%.*}\"" minimal.py || fail "the Python program loads another version"
LD_LIBRARY_PATH=$libdir python3 minimal.py | diff <(consumer/as_c) - || fail "C (<) and Python (>) give other samples"
sed -i 's/motion/moton/' graphs/locomotion.json
if LD_LIBRARY_PATH=$libdir python3 minimal.py 2>errors; then fail "Python plays a graph that has errors"; fi
grep -q '^graphs/locomotion.json:.*moton' errors || fail "Python does not show the report: $(<errors)"
