#!/usr/bin/env bash
# package_test.sh deb|archive|fetched SOURCE BUILD: uses Troupe as somebody else would, in a temporary folder.
set -euo pipefail
case=$1 source=$2 build=$3
scratch=$(mktemp -d)
trap 'jobs -p | xargs -r kill; rm -rf "$scratch"' EXIT
cd "$scratch"
CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
export CMAKE_GENERATOR=Ninja CMAKE_BUILD_PARALLEL_LEVEL

# expect PATTERN COMMAND...: the command succeeds, and prints the pattern.
expect() {
    local output
    output=$("${@:2}" 2>&1) && [[ $output =~ $1 ]] && return
    printf 'FAILED: %s\ndid not succeed with /%s/, but printed:\n%s\n' "${*:2}" "$1" "$output"
    exit 1
}
refusal_of() { ! "$@"; }

# build_project FOLDER [CMAKE OPTION...]
build_project() {
    expect 'Build files' cmake -S "$1" -B "built/${1##*/}" "${@:2}"
    expect Linking cmake --build "built/${1##*/}"
}

# Only of the server that this script has started.
page_at() { python3 -c 'import gzip, sys, urllib.request as web
print(gzip.decompress(web.build_opener(web.ProxyHandler({})).open(sys.argv[1]).read()).decode())' "$1"; }

try_command() {
    local prefix=$1 troupe=$1/bin/troupe address game
    expect scenario.toml "$troupe" new demo
    expect '"agents": ?3' "$troupe" sim demo --seconds 20 --picture run.png --json
    for game in arena flag waves duel classics; do expect '"ticks": ?[1-9]' "$troupe" sim $game --seconds 1 --json; done

    mkfifo pipe
    "$troupe" play arena --no-open --json >pipe &
    read -r address <pipe
    [[ $address =~ http://127\.0\.0\.1:[^\"]+ ]]
    expect '<script' page_at "${BASH_REMATCH[0]}"
    kill $! && wait $!

    # The games are its own, and not the checkout's.
    echo 'broken' >>"$prefix/share/troupe/games/arena/scenario.toml"
    expect "$prefix/share/troupe/games/arena/scenario.toml:[0-9]+: error" refusal_of "$troupe" sim arena
}

# completions WORD...: what bash offers for the last word.
completions() {
    COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
    _troupe
    echo "${COMPREPLY[*]}"
}

try_completion() {
    # shellcheck source=/dev/null
    source "$1/share/bash-completion/completions/troupe"
    expect '^bake batch$' completions troupe ba
    expect '^--seed --set --seconds$' completions troupe sim demo --se
    expect '^none neutral$' completions troupe play --visitor n
    expect '^demo duel$' completions troupe sim d
    expect '^run.png$' completions troupe sim --picture ru
}

try_library() {
    local prefix=$1 examples=$1/share/doc/troupe/examples flags
    export CMAKE_PREFIX_PATH=$prefix PKG_CONFIG_PATH=$prefix/lib/pkgconfig
    expect . "$prefix/bin/troupe" bake demo/yard.obj -o yard.nav
    build_project "$examples/first_guard"
    expect 'guard \(patrol\) reaches' built/first_guard/first_guard yard.nav demo/guard.xml

    # A module asks only for its own libraries.
    build_project "$examples/paths_only" -DCMAKE_DISABLE_FIND_PACKAGE_pugixml=ON
    expect '^complete: [1-9]' built/paths_only/paths_only yard.nav
    expect '^$' refusal_of grep -iE '^(hwy|recast|assimp|embree|lua|toml|boost)' built/paths_only/CMakeCache.txt
    if [[ -f $prefix/lib/libtroupe_brain.a ]]; then
        expect libpugixml-dev refusal_of cmake -S "$examples/first_guard" -B lacking -DCMAKE_DISABLE_FIND_PACKAGE_pugixml=ON
    fi

    read -ra flags < <(pkg-config --cflags --libs troupe-world troupe-bake)
    expect '^$' "$CXX" -std=c++20 "$examples/hello.cpp" "${flags[@]}" -o hello
    expect 'guard sees thief' env LD_LIBRARY_PATH="$prefix/lib" ./hello
    read -ra flags < <(pkg-config --cflags --libs troupe-capi)
    expect '^$' cc "$examples/bindings/sexton.c" "${flags[@]}" -o sexton
    expect dong env LD_LIBRARY_PATH="$prefix/lib" ./sexton "$examples"/bindings/{yard.obj,sexton.xml}
}

case $case in
deb)
    expect 'generated' cpack --config "$build/CPackConfig.cmake" -G DEB -B packages
    expect 'libassimp' dpkg-deb --field packages/troupe_*.deb Depends
    expect 'Inst troupe' apt-get install --simulate --reinstall --no-install-recommends ./packages/troupe_*.deb
    # Into a root of its own, so that the machine stays as it was. That root lacks the libraries, but the machine has them.
    mkdir -p root/var/lib/dpkg tools
    ln -s /bin/true tools/ldconfig
    expect 'Setting up troupe' env PATH="$scratch/tools:$PATH:/usr/sbin:/sbin" \
        dpkg --root="$scratch/root" --log=/dev/null --force-depends,not-root,script-chrootless --install packages/troupe_*.deb
    try_command "$scratch/root/usr"
    try_completion "$scratch/root/usr"
    ;;
archive)
    expect 'generated' cpack --config "$build/CPackConfig.cmake" -G TGZ -B packages
    mkdir moved
    tar --extract --file packages/troupe-*.tar.gz --directory moved --strip-components 1
    expect '^$' refusal_of grep -rlF "$source" moved/lib/cmake moved/lib/pkgconfig
    try_command "$scratch/moved"
    try_library "$scratch/moved"
    ;;
fetched)
    # A repository of the checkout as it is now, committed or not.
    git init --quiet --initial-branch main origin
    (cd "$source" && tar --create CMakeLists.txt cmake include src) | tar --extract --directory origin
    git -C origin add --all
    git -C origin -c user.name=Test -c user.email=test@localhost -c commit.gpgsign=false commit --quiet --message Troupe
    cp -r "$source"/examples/{fetched,first_guard} .
    if command -v ccache >/dev/null; then export CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_BASEDIR=$scratch; fi
    build_project fetched "-DTROUPE_URL=file://$scratch/origin" -DTROUPE_TAG=main
    expect '^$' find built -name 'libtroupe_inspect*' -o -name 'libtroupe_c.*'
    expect . "$build/bin/troupe" bake "$source/examples/guards/yard.obj" -o yard.nav
    expect 'guard \(patrol\) reaches' built/fetched/first_guard yard.nav "$source/examples/guards/guard.xml"
    ;;
esac
