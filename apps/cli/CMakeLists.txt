find_package(fmt REQUIRED)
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
add_executable(troupe ${sources})
target_include_directories(troupe PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}" "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(troupe PRIVATE
    troupe_games troupe::inspect fmt::fmt CLI11::CLI11 nlohmann_json::nlohmann_json PkgConfig::Cairo)
install(TARGETS troupe)
# Parsing a command line needs no speed, and optimising CLI11 would double the time that it takes to compile.
set_source_files_properties(arguments.cpp PROPERTIES
    COMPILE_DEFINITIONS TROUPE_VERSION="${PROJECT_VERSION}"
    COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>")
