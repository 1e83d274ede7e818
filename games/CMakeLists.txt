# The games' rules, on the public API only. Their data lies beside them.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(troupe_games STATIC ${sources})
target_include_directories(troupe_games PUBLIC include PRIVATE .)
target_link_libraries(troupe_games PUBLIC troupe::play troupe::scenario)

# A program finds the data by the same way from its own folder, whether it is installed or not.
file(RELATIVE_PATH bin_to_games "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_DATADIR}/troupe/games")
set_source_files_properties(games.cpp PROPERTIES COMPILE_DEFINITIONS TROUPE_BIN_TO_GAMES="${bin_to_games}")
cmake_path(SET link NORMALIZE "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${bin_to_games}")
cmake_path(GET link PARENT_PATH link_folder)
file(MAKE_DIRECTORY "${link_folder}")
file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${link}" SYMBOLIC)
if(TROUPE_INSTALL)
    install(DIRECTORY ./ DESTINATION "${CMAKE_INSTALL_DATADIR}/troupe/games"
        REGEX "/(include|CMakeLists\\.txt|[^/]*\\.(cpp|h))$" EXCLUDE)
endif()
