# shellcheck shell=bash
# What the scripts share: the packages that each needs, installing them, and building. All chatter goes to standard
# error, and nothing here changes the caller's directory or reads its input.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)

build_packages=(
    g++ cmake ninja-build ccache pkg-config
    librecast-dev libassimp-dev libembree-dev libhwy-dev libpugixml-dev libtomlplusplus-dev nlohmann-json3-dev
    liblua5.4-dev libzstd-dev libxxhash-dev libfmt-dev libcli11-dev libcairo2-dev fonts-dejavu-core libboost-dev
)
# A Node.js from elsewhere brings its own npm, which Debian's conflicts with.
command -v npm >/dev/null || build_packages+=(nodejs npm)
test_packages=(
    libgtest-dev libgmock-dev librapidcheck-dev python3 parallel
    git dpkg-dev file mono-mcs godot3-server
)
command -v "${CHROMIUM:-chromium}" >/dev/null || test_packages+=(chromium)
# shellcheck disable=SC2034 # For scripts/test and scripts/fuzz.
sanitizer_packages=(clang-19 libclang-rt-19-dev llvm-19)
lint_packages=(clang-format-19 clang-tidy-22 shellcheck mypy flake8)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/troupe
godot_sources=$cache/sources/godot

say() { printf '%s\n' "$*" >&2; }

fail() {
    say "error: $*"
    exit 1
}

has() { command -v "$1" >/dev/null; }

# Prints those of the given packages that are not installed.
missing_packages() {
    local installed package
    installed=$(dpkg-query --show --showformat '${Package} ${db:Status-Status}\n' "$@" 2>/dev/null || true)
    for package in "$@"; do
        [[ $'\n'$installed$'\n' == *$'\n'"$package installed"$'\n'* ]] || echo "$package"
    done
}

# Installs those of the given packages that are missing. Without apt, it only notes them for `configure` to list.
require_packages() {
    needed_packages=("$@")
    has apt-get && has dpkg-query || return 0
    local missing as_root=()
    mapfile -t missing < <(missing_packages "$@")
    ((${#missing[@]} > 0)) || return 0
    if ((EUID != 0)); then
        has sudo || fail "packages are missing, and there is no sudo. As root, run: apt-get install ${missing[*]}"
        as_root=(sudo)
    fi
    say "Installing: ${missing[*]}"
    local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    "${apt[@]}" update >&2 </dev/null || say "warning: the package lists were not updated"
    "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >&2 </dev/null ||
        fail "could not install: ${missing[*]}"
}

require_for_building() { require_packages "${build_packages[@]}"; }
# It takes any further packages.
require_for_testing() {
    require_packages "${build_packages[@]}" "${test_packages[@]}" "$@"
    ! has apt-get ||
        "$root/scripts/debian-source" godot "$godot_sources" '*/modules/gdnative/include' '*/gdnative_api.json'
}
require_for_linting() { require_for_testing "${lint_packages[@]}"; }

# cache_has FOLDER NAME=VALUE: whether a build folder is configured so.
cache_has() {
    [[ $(sed -n "s/^${2%%=*}:[A-Z]*=//p" "$1/CMakeCache.txt" 2>/dev/null) == "${2#*=}" ]]
}

# configure PRESET FOLDER [NAME=VALUE...]: runs CMake, unless the folder already has these settings.
configure() {
    local preset=$1 folder=$2 settings=("${@:3}") setting current=true
    [[ -z ${TROUPE_WARNINGS_AS_ERRORS-} ]] || settings+=("TROUPE_WARNINGS_AS_ERRORS=$TROUPE_WARNINGS_AS_ERRORS")
    [[ ! -d $godot_sources ]] || settings+=("GODOT_SOURCES=$godot_sources")
    # A checkout that was moved or copied brings a cache that CMake refuses.
    if [[ -f $folder/CMakeCache.txt ]] && ! cache_has "$folder" "CMAKE_HOME_DIRECTORY=$root"; then
        rm -f "$folder/CMakeCache.txt" "$folder/build.ninja"
    fi
    [[ -f $folder/build.ninja ]] || current=false
    for setting in "${settings[@]}"; do cache_has "$folder" "$setting" || current=false; done
    $current && return 0

    has apt-get || say "This system has no apt. Troupe needs what Debian calls: ${needed_packages[*]}"
    say "Configuring ${folder#"$root"/}"
    if ! (cd "$root" && cmake --preset "$preset" -B "$folder" --log-level=WARNING "${settings[@]/#/-D}") >&2 </dev/null
    then
        rm -f "$folder/build.ninja"
        fail "CMake could not configure ${folder#"$root"/}"
    fi
}

# build_in FOLDER TARGET...: silent if there is nothing to do.
build_in() {
    cmake --build "$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "${@:2}" </dev/null |
        sed --unbuffered -e '/Re-checking globbed directories/d' -e '/^ninja: no work to do/d' >&2 ||
        fail "the build failed"
}

# build PRESET with-tests|without-tests TARGET...: configures and builds in build/PRESET, one caller at a time.
build() {
    local preset=$1 folder=$root/build/$1 tests=OFF
    # Tests that are on stay on while their packages last, so that the scripts do not undo each other's settings.
    if [[ $2 == with-tests ]] || { cache_has "$folder" TROUPE_BUILD_TESTS=ON && has_test_packages; }; then tests=ON; fi
    mkdir -p "$folder"
    {
        if has flock; then flock 9; fi
        configure "$preset" "$folder" "TROUPE_BUILD_TESTS=$tests"
        build_in "$folder" "${@:3}"
    } 9>"$folder/.lock"
}

has_test_packages() { ! has dpkg-query || [[ -z $(missing_packages "${test_packages[@]}") ]]; }
