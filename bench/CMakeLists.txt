troupe_require(fmt::fmt Recast::Detour Recast::DetourCrowd)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(troupe_bench ${sources})
target_include_directories(troupe_bench PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(troupe_bench PRIVATE
    troupe::bake troupe::collision troupe::world troupe::inspect troupe_games
    fmt::fmt Recast::Recast Recast::Detour Recast::DetourCrowd)
target_compile_definitions(troupe_bench PRIVATE TROUPE_EXAMPLES="${PROJECT_SOURCE_DIR}/examples")
