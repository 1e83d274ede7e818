troupe_require(fmt::fmt)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Cairo REQUIRED IMPORTED_TARGET cairo)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

# `troupe new` writes the example's own behaviours.
foreach(name IN ITEMS guard intruder)
    set(behavior "${PROJECT_SOURCE_DIR}/examples/guards/${name}.xml")
    file(READ "${behavior}" ${name}_xml)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${behavior}")
endforeach()
configure_file(starter/behaviors.h.in starter/behaviors.h @ONLY)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(troupe_commands STATIC ${sources})
target_include_directories(troupe_commands PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}" PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(troupe_commands
    PUBLIC troupe_games troupe::inspect fmt::fmt PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json PkgConfig::Cairo)
add_executable(troupe main.cpp)
target_link_libraries(troupe PRIVATE troupe_commands)

# Parsing a command line needs no speed, and optimising CLI11 would double the time that it takes to compile.
set_source_files_properties(arguments.cpp PROPERTIES
    COMPILE_DEFINITIONS TROUPE_VERSION="${PROJECT_VERSION}"
    COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>")

if(TROUPE_INSTALL)
    install(TARGETS troupe)
    install(PROGRAMS "${PROJECT_SOURCE_DIR}/scripts/batch-parallel" TYPE BIN RENAME troupe-batch-parallel)
endif()
if(TROUPE_INSTALL AND NOT CMAKE_CROSSCOMPILING AND NOT TROUPE_SANITIZE)
    set(shells bash zsh fish)
    set(places bash-completion/completions/troupe zsh/vendor-completions/_troupe fish/vendor_completions.d/troupe.fish)
    foreach(shell place IN ZIP_LISTS shells places)
        cmake_path(GET place PARENT_PATH folder)
        cmake_path(GET place FILENAME name)
        add_custom_command(TARGET troupe POST_BUILD COMMAND troupe completion ${shell} > completion.${shell})
        install(FILES "${CMAKE_CURRENT_BINARY_DIR}/completion.${shell}"
            DESTINATION "${CMAKE_INSTALL_DATADIR}/${folder}" RENAME ${name})
    endforeach()
endif()
