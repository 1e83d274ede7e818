# The games' rules, on the public API only. Their data lies beside them.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(troupe_games STATIC ${sources})
target_include_directories(troupe_games PUBLIC include PRIVATE .)
target_link_libraries(troupe_games PUBLIC troupe::play troupe::scenario)
set_source_files_properties(games.cpp PROPERTIES COMPILE_DEFINITIONS TROUPE_GAMES_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
