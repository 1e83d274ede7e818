# The first guard again, with a Troupe that is compiled as part of the project:
#
#     cmake -B build -DTROUPE_URL=... -DTROUPE_TAG=main
cmake_minimum_required(VERSION 3.22)
project(Fetched CXX)

set(TROUPE_BUILD_PLUGINS OFF CACHE BOOL "Assimp, Embree, Recast and Lua are not needed to run a world")
set(TROUPE_INSPECTOR OFF CACHE BOOL "Nor are Boost and Node.js")
include(FetchContent)
FetchContent_Declare(troupe GIT_REPOSITORY ${TROUPE_URL} GIT_TAG ${TROUPE_TAG})
FetchContent_MakeAvailable(troupe) # Or add_subdirectory(troupe).

add_executable(first_guard ../first_guard/main.cpp)
target_link_libraries(first_guard PRIVATE troupe::world)
